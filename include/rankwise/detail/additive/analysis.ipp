#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/additive/gaps.hpp"
#include "rankwise/additive/groups.hpp"
#include "rankwise/additive/judges.hpp"
#include "rankwise/detail/additive/both_controls.hpp"
#include "rankwise/detail/additive/conclusion.hpp"
#include "rankwise/detail/additive/panel.hpp"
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

inline bool has_unknown_gaps(const Table& table) {
  return table.options().missing == Missing::unknown && !table.gaps().empty();
}

/// Throws if an option is bad, or the table too large for a part.
inline AnalysisPlan plan_analysis(const AdditiveProblem& problem, const AnalysisOptions& options) {
  constexpr Index few_if_separable = 60;
  constexpr Index few_otherwise = 15;
  const Parts& parts = options.parts;
  AnalysisPlan plan;
  plan.odds = parts.smaa || parts.ranking;
  plan.sampling = plan.odds || parts.scores || parts.sensitivity ||
                  (parts.groups && problem.table().tree().has_groups()) ||
                  (parts.gaps && has_unknown_gaps(problem.table()));
  plan.extreme_ranks = parts.extreme_ranks.value_or(
      parts.robust && problem.alternatives() <= (problem.is_separable() ? few_if_separable : few_otherwise));
  plan.relations = parts.robust || plan.extreme_ranks || parts.ranges || parts.discriminating;
  plan.set = plan.sampling || plan.relations || parts.volume || parts.methods;

  options.smaa.validate();
  if (options.top_k < 1) refuse("the number of top places must be at least 1, not ", options.top_k);
  if (options.repairs < 1) refuse("the number of repairs to list must be at least 1, not ", options.repairs);
  if (!(options.ranking_effort > 0))
    refuse("the ranking effort must be more than 0, not ", options.ranking_effort);
  if (plan.relations || (plan.odds && options.smaa.among.empty()))
    require_pairwise_size(problem.alternatives());
  if (parts.ranking && !options.smaa.pairwise) refuse("the ranking needs the pairwise winning indices");
  if (options.choices && parts.volume) refuse("the volume share is of statements, and takes no choices");
  if (options.choices && parts.methods)
    refuse("the methods are compared under statements, and take no choices");
  return plan;
}

/// The parts that need no compatible function.
inline Analysis begin_analysis(const AdditiveProblem& problem, const AnalysisOptions& options) {
  const Table& table = problem.table();
  return {.table = table,
          .statements = problem.statements(),
          .parts = options.parts,
          .top_k = options.top_k,
          .scales = scales_of(table),
          .model = problem.model_name(),
          .stated_weight_sum = problem.stated_weight_sum(),
          .allows_for_errors = problem.statements().has_evidence(),
          .is_score_sheet = problem.is_score_sheet()};
}

inline SmaaOptions sampling_options(const AdditiveProblem& problem, const AnalysisOptions& options,
                                    const Control& control) {
  SmaaOptions sampling = options.smaa;
  sampling.control = both_controls(control, options.smaa.control);
  if (problem.is_score_sheet() && !sampling.samples && sampling.parameter_draws.size() == 0)
    sampling.samples = 1;
  return sampling;
}

/// `set` holds the statements that are taken as true, and carries any others as evidence.
inline void add_sampled_parts(const CompatibleSet& set, const AnalysisOptions& options,
                              const AnalysisPlan& plan, const Watch& watch, Analysis& analysis) {
  const AdditiveProblem& problem = set.problem();
  const bool more_follows = plan.relations || analysis.conflict;
  SmaaOptions sampling = sampling_options(problem, options, watch.remaining(more_follows ? 0.5 : 0.9));
  if (!plan.odds) sampling.among = {problem.table().alternatives()[0]};
  if (options.choices) {
    analysis.choices = learn_choices(set, *options.choices,
                                     {.precision = sampling.precision,
                                      .seed = sampling.seed,
                                      .prior = sampling.prior,
                                      .control = Watch{sampling.control}.remaining(0.8)});
    sampling.control = both_controls(watch.remaining(more_follows ? 0.5 : 0.9), options.smaa.control);
  }
  Smaa odds = analysis.choices ? smaa(set, *analysis.choices, sampling) : smaa(set, sampling);
  if (odds.samples > 0)
    analysis.scores = problem.valuation(problem.fixed_parameters().value_or(odds.mean_parameters));
  if (plan.odds) analysis.smaa = std::move(odds);
  if (options.parts.ranking && analysis.scores) {
    analysis.ranking = rank_as_stated(
        problem, analysis,
        {.effort = options.ranking_effort, .control = watch.remaining(more_follows ? 0.3 : 1)});
  }
}

/// The parts that start from the mean function. The groups have relations only if the whole has.
inline void add_parts_of_scores(const CompatibleSet& set, const AnalysisOptions& options,
                                const AnalysisPlan& plan, const Watch& watch, Analysis& analysis) {
  if (!analysis.scores) return;
  const AdditiveProblem& problem = set.problem();
  const Parts& parts = options.parts;
  const Vector& theta = analysis.scores->function.parameters();
  if (parts.sensitivity) analysis.sensitivity = sensitivity(problem, theta);
  if (!options.judges.empty()) analysis.judges = compare_judges(problem, options.judges, theta);
  // The odds of groups and gaps take draws of their own, which would leave out what choices say.
  const bool can_draw = !options.choices;
  if (parts.groups && problem.table().tree().has_groups()) {
    analysis.groups = group_results(set, theta,
                                    {sampling_options(problem, options, {}), parts.robust && analysis.robust,
                                     plan.odds && can_draw, watch.remaining(0.7)});
  }
  if (parts.gaps && can_draw && has_unknown_gaps(problem.table()))
    analysis.gaps = gap_priorities(set, theta, sampling_options(problem, options, watch.remaining()));
}

inline void add_methods(const CompatibleSet& set, const AnalysisOptions& options, const Watch& watch,
                        Analysis& analysis) {
  if (!options.parts.methods) return;
  SmaaOptions sampling = options.smaa;
  sampling.control = both_controls(watch.remaining(), options.smaa.control);
  analysis.methods = compare_methods(set, sampling);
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
                                   options.smaa.among.empty() && options.smaa.indifference == 0 &&
                                   !analysis.allows_for_errors;
  analysis.verdict =
      conclude(set, analysis, samples_show_firsts, watch.remaining(plan.extreme_ranks ? 0.5 : 1));
  if (analysis.allows_for_errors) analysis.verdict->certain = false;
  if (!plan.extreme_ranks) return;
  const bool if_quick = !parts.extreme_ranks;
  ExtremeRanks found = extreme_ranks(
      view, robust, {if_quick ? quick_work_for_a_rank : no_work_limit, if_quick, watch.remaining()});
  if (!if_quick || found.proved()) analysis.extreme_ranks = std::move(found);
}

inline Analysis analyze_set(const CompatibleSet& set, const AnalysisOptions& options,
                            const AnalysisPlan& plan, const Watch& watch) {
  Analysis analysis = begin_analysis(set.problem(), options);
  if (options.parts.representative) analysis.representative = representative(set.problem());
  if (plan.sampling) {
    add_sampled_parts(analysis.allows_for_errors ? CompatibleSet{set.problem().allowing_for_errors()} : set,
                      options, plan, watch, analysis);
  }
  if (options.parts.volume) {
    analysis.volume =
        volume_share(set, {.seed = options.smaa.seed, .control = watch.remaining(plan.relations ? 0.3 : 1)},
                     options.smaa.prior);
  }
  if (plan.relations) add_exact_parts(set, options, plan, watch, analysis);
  add_parts_of_scores(set, options, plan, watch, analysis);
  add_methods(set, options, watch, analysis);
  return analysis;
}

/// The set of the statements that are not evidence, unless even those conflict.
inline std::optional<CompatibleSet> set_allowing_for_errors(const AdditiveProblem& problem) {
  try {
    // No time goes to naming a conflict.
    return CompatibleSet{problem.allowing_for_errors(), {{.time_limit = 0}}};
  } catch (const InconsistentStatements&) {
    return std::nullopt;
  }
}

/// With no exact parts, nothing is certain, and the samples say who can be first.
inline Conclusion conclusion_from_odds(const Analysis& analysis) {
  const RankAcceptability& rai = analysis.smaa->rank_acceptability;
  const List<Index> order = analysis.sampled_order();
  Conclusion verdict{.leader = rai.alternatives[order[0]]};
  for (const Index a : order) {
    if (rai(a, 0) > 0) verdict.contenders.push_back(rai.alternatives[a]);
  }
  return verdict;
}

inline Analysis analyze_conflict(const AdditiveProblem& problem, Conflict conflict,
                                 const AnalysisOptions& options, AnalysisPlan plan, const Watch& watch) {
  Analysis analysis = begin_analysis(problem, options);
  analysis.conflict = std::move(conflict);
  std::optional<CompatibleSet> set;
  if (analysis.allows_for_errors) set = set_allowing_for_errors(problem);
  analysis.conflict_is_expected = set.has_value();
  if (!set && plan.sampling && !options.choices)
    set = set_allowing_for_errors(problem.with(problem.statements().with_errors_estimated()));
  plan.relations = false;
  if (set && plan.sampling) {
    analysis.allows_for_errors = true;
    add_sampled_parts(*set, options, plan, watch, analysis);
    add_parts_of_scores(*set, options, plan, watch, analysis);
    add_methods(*set, options, watch, analysis);
    if (options.parts.robust && analysis.smaa && analysis.smaa->samples > 0)
      analysis.verdict = conclusion_from_odds(analysis);
  }
  if (analysis.conflict_is_expected) return analysis;
  analysis.representative = representative(problem);
  analysis.repairs = find_repairs(problem, {.most = options.repairs, .control = watch.remaining()});
  return analysis;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Analysis analyze(const AdditiveProblem& problem, const AnalysisOptions& options) {
  if (!options.people.empty()) {
    if (options.choices) detail::refuse("give either a panel of people or their choices, not both");
    return detail::analyze_panel(
        problem, options,
        [](const AdditiveProblem& own, const AnalysisOptions& alone) { return analyze(own, alone); });
  }
  const detail::AnalysisPlan plan = detail::plan_analysis(problem, options);
  const Watch watch{options.control};
  const ConflictOptions searching{watch.remaining(0.5)};
  if (!plan.set) {
    if (auto conflict = find_conflict(problem, searching))
      return detail::analyze_conflict(problem, std::move(*conflict), options, plan, watch);
    Analysis analysis = detail::begin_analysis(problem, options);
    if (options.parts.representative) analysis.representative = representative(problem);
    return analysis;
  }
  std::optional<CompatibleSet> set;
  try {
    set.emplace(problem, searching);
  } catch (const InconsistentStatements& error) {
    return detail::analyze_conflict(problem, error.conflict(), options, plan, watch);
  }
  return detail::analyze_set(*set, options, plan, watch);
}

RANKWISE_INLINE Analysis analyze(const CompatibleSet& set, const AnalysisOptions& options) {
  if (!options.people.empty()) return analyze(set.problem(), options);
  const detail::AnalysisPlan plan = detail::plan_analysis(set.problem(), options);
  return detail::analyze_set(set, options, plan, Watch{options.control});
}

}  // namespace rankwise
