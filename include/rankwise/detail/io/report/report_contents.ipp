#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/next_question.hpp"
#include "rankwise/detail/additive/marginal_bands.hpp"
#include "rankwise/detail/additive/minimiser.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_values.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/io/report_contents.hpp"

namespace rankwise::detail::report {

/// Up to this many alternatives and parameters, the ranges of values cost little beside the relations.
inline constexpr Index most_for_value_ranges = 200;
inline constexpr Index most_solved_breakpoints = 9;
/// For the next question: alternatives times samples.
inline constexpr Index most_stored_values = 3'000'000;

inline std::string model_text(const Analysis& analysis, const AdditiveProblem& problem) {
  return concat(model_in_words(analysis.model), " (", io::counted(problem.parameters(), "parameter"), ")",
                problem.options().strictly_monotone ? ", strictly monotone." : ".");
}

/// Whether a hundred more programs take no more than seconds: their pivots times the cost of one.
inline bool has_quick_programs(const AdditiveProblem& problem) {
  constexpr double most_work = 1e7;
  double terms = 0;
  for (const PreferenceRow& row : problem.rows()) terms += static_cast<double>(row.terms.size());
  return terms * static_cast<double>(std::min(std::ssize(problem.rows()), problem.parameters())) <= most_work;
}

/// The general model has a breakpoint for each alternative. So only a few of a criterion's are solved for,
/// and as marginal functions never fall, those bound the rest.
inline List<MarginalBand> coarse_bands(const FeatureMap<>& map, Minimiser& minimiser, Watch& watch) {
  List<bool> is_solved;
  for (Index j = 0; j < map.criteria(); ++j) {
    const Index last = map.scales()[j].breakpoints().count() - 1;
    for (Index k = 1; k <= last; ++k)
      is_solved.push_back(j < most_criteria &&
                          most_solved_breakpoints * k / last > most_solved_breakpoints * (k - 1) / last);
  }
  Index next = 0;
  List<MarginalBand> bands = marginal_bands(map, [&](const auto& coefficients) {
    const bool is_wanted = is_solved[next++] && watch.keep_going("bands", share(next, is_solved.count()));
    return is_wanted ? minimiser.range(coefficients(), watch) : Interval{0, 1};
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

}  // namespace rankwise::detail::report

namespace rankwise::io {

RANKWISE_INLINE AnalysisReport analyze_for_report(const AdditiveProblem& problem, AnalysisOptions options) {
  Watch watch{options.control};
  options.parts.ranges |= options.parts.robust && std::max(problem.alternatives(), problem.parameters()) <=
                                                      detail::report::most_for_value_ranges;
  options.control = watch.remaining(0.8);
  AnalysisReport report{.analysis = analyze(problem, options),
                        .min_margin = problem.options().min_margin,
                        .indifference = options.smaa.indifference};
  const Analysis& analysis = report.analysis;
  report.model = detail::report::model_text(analysis, problem);
  // The rest would be of the common statements alone, and leave out each person's own.
  if (!analysis.robust || analysis.people || analysis.choices) return report;

  if (analysis.ranges) report.weight_ranges = analysis.ranges->weights;
  if (watch.keep_going("report", 0)) {
    QuestionOptions asking{
        .prior = options.smaa.prior, .seed = options.smaa.seed, .control = watch.remaining(0.5)};
    if (asking.prior == Prior::given) asking.prior.reset();
    asking.samples = std::min(asking.samples,
                              detail::ceil_div(detail::report::most_stored_values, problem.alternatives()));
    const CompatibleSet set{problem};
    report.question = next_question(set, asking);
  }
  if (detail::report::has_quick_programs(problem) && watch.keep_going("report", 0)) {
    detail::Minimiser minimiser{problem};
    for (Index j = report.weight_ranges.count(); j < problem.table().columns(); ++j) {
      report.weight_ranges.push_back(watch.keep_going("weights", 0)
                                         ? minimiser.range(problem.weight_map().row(j), watch)
                                         : Interval{0, 1});
    }
    if (problem.has_marginals())
      report.bands = detail::report::coarse_bands(problem.feature_map(), minimiser, watch);
  }
  report.stopped = watch.stopped();
  return report;
}

}  // namespace rankwise::io
