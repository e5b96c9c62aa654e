#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/detail/additive/both_controls.hpp"
#include "rankwise/detail/additive/conclusion.hpp"
#include "rankwise/detail/additive/stated_ranking.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// The steps that the wanted parts need.
struct AnalysisPlan {
  bool odds = false;
  bool sampling = false;
  bool extreme_ranks = false;
  bool relations = false;
  bool set = false;
};

/// Throws if an option is bad, or the table too large for a part.
inline AnalysisPlan plan_analysis(const AdditiveProblem& problem, const AnalysisOptions& options) {
  constexpr Index few_if_separable = 60;
  constexpr Index few_otherwise = 15;
  const Parts& parts = options.parts;
  AnalysisPlan plan;
  plan.odds = parts.smaa || parts.ranking;
  plan.sampling = plan.odds || parts.scores;
  plan.extreme_ranks = parts.extreme_ranks.value_or(
      parts.robust && problem.alternatives() <= (problem.is_separable() ? few_if_separable : few_otherwise));
  plan.relations = parts.robust || plan.extreme_ranks || parts.ranges || parts.discriminating;
  plan.set = plan.sampling || plan.relations || parts.volume;

  options.smaa.validate();
  if (options.top_k < 1) refuse("the number of top places must be at least 1, not ", options.top_k);
  if (options.repairs < 1) refuse("the number of repairs to list must be at least 1, not ", options.repairs);
  if (!(options.ranking_effort > 0))
    refuse("the ranking effort must be more than 0, not ", options.ranking_effort);
  if (plan.relations || (plan.odds && options.smaa.among.empty()))
    require_pairwise_size(problem.alternatives());
  if (parts.ranking && !options.smaa.pairwise) refuse("the ranking needs the pairwise winning indices");
  return plan;
}

/// The parts that do not need the statements to be consistent.
inline Analysis begin_analysis(const AdditiveProblem& problem, const AnalysisOptions& options,
                               std::optional<Conflict> conflict, const Watch& watch) {
  const Table& table = problem.table();
  Analysis analysis{.table = table,
                    .statements = problem.statements(),
                    .conflict = std::move(conflict),
                    .parts = options.parts,
                    .top_k = options.top_k,
                    .scales = scales_of(table),
                    .model = problem.model_name(),
                    .stated_weight_sum = problem.stated_weight_sum()};
  if (options.parts.representative || analysis.conflict) analysis.representative = representative(problem);
  if (analysis.conflict)
    analysis.repairs = find_repairs(problem, {.most = options.repairs, .control = watch.remaining()});
  return analysis;
}

inline void add_sampled_parts(const CompatibleSet& set, const AnalysisOptions& options,
                              const AnalysisPlan& plan, const Watch& watch, Analysis& analysis) {
  const AdditiveProblem& problem = set.problem();
  SmaaOptions sampling = options.smaa;
  sampling.control = both_controls(watch.remaining(plan.relations ? 0.5 : 0.9), options.smaa.control);
  if (!plan.odds) sampling.among = {problem.table().alternatives()[0]};
  Smaa odds = smaa(set, sampling);
  if (odds.samples > 0) analysis.scores = problem.valuation(odds.mean_parameters);
  if (plan.odds) analysis.smaa = std::move(odds);
  if (options.parts.ranking && analysis.scores) {
    analysis.ranking = rank_as_stated(
        problem, analysis,
        {.effort = options.ranking_effort, .control = watch.remaining(plan.relations ? 0.3 : 1)});
  }
}

inline void add_exact_parts(const CompatibleSet& set, const AnalysisOptions& options,
                            const AnalysisPlan& plan, const Watch& watch, Analysis& analysis) {
  constexpr std::int64_t quick_work_for_a_rank = 1000;
  const Parts& parts = options.parts;
  const RobustRelations& robust = analysis.robust.emplace(
      robust_relations(set, {watch.remaining(plan.extreme_ranks || parts.ranges ? 0.7 : 0.9)}));
  const View view{set};
  if (parts.discriminating && robust.stopped == Stopped::no)
    analysis.discriminating = discriminating_function(set, robust);
  if (parts.ranges)
    analysis.ranges = value_ranges(view, robust, {watch.remaining(plan.extreme_ranks ? 0.5 : 0.9)});

  const bool samples_show_firsts = analysis.smaa && analysis.smaa->samples > 0 &&
                                   options.smaa.among.empty() && options.smaa.indifference == 0;
  analysis.verdict =
      conclude(set, analysis, samples_show_firsts, watch.remaining(plan.extreme_ranks ? 0.5 : 1));
  if (!plan.extreme_ranks) return;
  const bool if_quick = !parts.extreme_ranks;
  ExtremeRanks found = extreme_ranks(
      view, robust, {if_quick ? quick_work_for_a_rank : no_work_limit, if_quick, watch.remaining()});
  if (!if_quick || found.proved()) analysis.extreme_ranks = std::move(found);
}

inline Analysis analyze_set(const CompatibleSet& set, const AnalysisOptions& options,
                            const AnalysisPlan& plan, const Watch& watch) {
  Analysis analysis = begin_analysis(set.problem(), options, std::nullopt, watch);
  if (plan.sampling) add_sampled_parts(set, options, plan, watch, analysis);
  if (options.parts.volume) {
    analysis.volume =
        volume_share(set, {.seed = options.smaa.seed, .control = watch.remaining(plan.relations ? 0.3 : 1)},
                     options.smaa.prior);
  }
  if (plan.relations) add_exact_parts(set, options, plan, watch, analysis);
  return analysis;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Analysis analyze(const AdditiveProblem& problem, const AnalysisOptions& options) {
  const detail::AnalysisPlan plan = detail::plan_analysis(problem, options);
  const Watch watch{options.control};
  const ConflictOptions searching{watch.remaining(0.5)};
  if (!plan.set) return detail::begin_analysis(problem, options, find_conflict(problem, searching), watch);
  std::optional<CompatibleSet> set;
  try {
    set.emplace(problem, searching);
  } catch (const InconsistentStatements& error) {
    return detail::begin_analysis(problem, options, error.conflict(), watch);
  }
  return detail::analyze_set(*set, options, plan, watch);
}

RANKWISE_INLINE Analysis analyze(const CompatibleSet& set, const AnalysisOptions& options) {
  const detail::AnalysisPlan plan = detail::plan_analysis(set.problem(), options);
  return detail::analyze_set(set, options, plan, Watch{options.control});
}

}  // namespace rankwise
