#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/next_question.hpp"
#include "rankwise/detail/additive/cell_search.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_values.hpp"
#include "rankwise/io/report_contents.hpp"

namespace rankwise::detail::report {

inline std::string model_text(const AdditiveProblem& problem) {
  const FeatureMap<>& map = problem.feature_map();
  return concat("Model: ",
                map.interacts() ? "a Choquet integral with interactions in pairs"
                : map.parameters() == map.criteria()
                    ? "a weighted sum"
                    : "additive, with marginal value functions that can bend",
                " (", io::counted(map.parameters(), "parameter"), ")",
                problem.options().strictly_monotone ? ", strictly monotone." : ".");
}

/// The general model has a breakpoint for each alternative. So only 9 of a criterion's are solved for, and
/// as marginal functions never fall, those bound the rest.
inline List<MarginalBand> coarse_bands(const FeatureMap<>& map, Minimiser& minimiser, Watch& watch) {
  List<bool> is_solved;
  for (Index j = 0; j < map.criteria(); ++j) {
    const Index last = map.scales()[j].breakpoints().count() - 1;
    for (Index k = 1; k <= last; ++k)
      is_solved.push_back(j < most_marginals && 9 * k / last > 9 * (k - 1) / last);
  }
  Index next = 0;
  List<MarginalBand> bands = marginal_bands(map, [&](const Vector& coefficients) {
    const bool is_wanted = is_solved[next++] && watch.keep_going("bands", share(next, is_solved.count()));
    return is_wanted ? minimiser.range(coefficients, watch) : Interval{0, 1};
  });
  for (MarginalBand& band : bands) {
    List<Interval>& values = band.values;
    for (Index k = 1, back = values.count() - 2; back >= 0; ++k, --back) {
      values[k].low = std::max(values[k].low, values[k - 1].low);
      values[back].high = std::min(values[back].high, values[back + 1].high);
    }
  }
  return bands;
}

/// Nothing where the mean need not be compatible, or where a second walk would be slow.
inline std::optional<Valuation> mean_function(const CompatibleSet& set, SmaaOptions options,
                                              Control control) {
  const AdditiveProblem& problem = set.problem();
  if (!set.is_convex() || problem.parameters() > 200) return std::nullopt;
  if (options.parameter_draws.size() == 0) options.samples = 4096;
  options.among = {problem.table().alternatives()[0]};
  options.control = std::move(control);
  const SmaaDraws draws = smaa_draws(set, options);
  if (draws.stopped != Stopped::no) return std::nullopt;
  return problem.valuation(Vector{draws.parameters.colwise().mean().transpose()});
}

}  // namespace rankwise::detail::report

namespace rankwise::io {

RANKWISE_INLINE AnalysisReport analyze_for_report(const AdditiveProblem& problem, AnalysisOptions options) {
  Watch watch{options.control};
  options.parts.ranges |=
      options.parts.robust && problem.alternatives() <= 200 && problem.parameters() <= 200;
  options.control = watch.remaining(0.8);
  AnalysisReport report{analyze(problem, options), detail::report::model_text(problem),
                        problem.options().min_margin, options.smaa.indifference};
  const Analysis& analysis = report.analysis;
  if (!analysis.robust) return report;

  if (analysis.ranges) report.weight_ranges = analysis.ranges->weights;
  if (watch.keep_going("report", 0)) {
    QuestionOptions asking{
        .prior = options.smaa.prior, .seed = options.smaa.seed, .control = watch.remaining(0.5)};
    if (asking.prior == Prior::given) asking.prior.reset();
    const CompatibleSet set{problem};
    report.question = next_question(set, asking);
    if (analysis.smaa) report.mean = detail::report::mean_function(set, options.smaa, watch.remaining(0.5));
    detail::Minimiser minimiser{problem};
    for (Index j = report.weight_ranges.count(); j < problem.table().columns(); ++j) {
      report.weight_ranges.push_back(watch.keep_going("weights", 0)
                                         ? minimiser.range(problem.weight_map().row(j), watch)
                                         : Interval{0, 1});
    }
    if (!problem.feature_map().interacts())
      report.bands = detail::report::coarse_bands(problem.feature_map(), minimiser, watch);
  }
  report.stopped = watch.stopped();
  return report;
}

}  // namespace rankwise::io
