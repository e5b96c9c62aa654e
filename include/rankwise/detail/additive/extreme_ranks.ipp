#pragma once

#include <algorithm>
#include <atomic>

#include "rankwise/additive/extreme_ranks.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/detail/additive/cell_search.hpp"
#include "rankwise/detail/additive/dominated_parameters.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/polytope/sample.hpp"

namespace rankwise::detail {

/// Bounds each rank by the relations, and from within by sampled functions.
inline ExtremeRanks first_bounds(const CompatibleSet& set, const RobustRelations& robust,
                                 const Watch& watch) {
  const AdditiveProblem& problem = set.problem();
  const Index n = problem.alternatives();
  ExtremeRanks ranks{problem.table().alternatives().labels(), List<int>(n, 1), List<int>(n, 1),
                     List<int>(n, 0), List<int>(n, 0)};
  for (Index a = 0; a < n; ++a) {
    ranks.best[a] += static_cast<int>(n - robust.possible.count_in_row(a));
    ranks.worst[a] += static_cast<int>(n - robust.necessary.count_in_row(a));
  }
  // In many dimensions samples stay far from the extremes, and cost more than they save.
  if (!set.is_convex() || problem.options().min_margin > 0 || set.hull().dimension() > 12) return ranks;
  stream_samples(set.polytope(),
                 {.samples = HitAndRun::chains, .control = {.time_limit = watch.seconds_left()}},
                 [&](Index, const DrawBlock& thetas) {
                   for (Index s = 0; s < thetas.rows(); ++s) {
                     Vector values = problem.features() * Vector{thetas.row(s)};
                     for (Index a = 0; a < n; ++a) values[a] = values[set.tie_leader(a)];
                     const List<int> drawn = ranks_of(values);
                     for (Index a = 0; a < n; ++a) {
                       // A draw can split values that the relations, to within rounding, take as tied.
                       const int rank = std::min(std::max(drawn[a], ranks.best[a]), ranks.worst[a]);
                       ranks.best_attained[a] =
                           ranks.best_attained[a] == 0 ? rank : std::min(ranks.best_attained[a], rank);
                       ranks.worst_attained[a] = std::max(ranks.worst_attained[a], rank);
                     }
                   }
                 });
  return ranks;
}

/// Closes the gap on one side of one alternative's ranks, among the pairs that the relations leave open.
/// Returns whether it did.
inline bool search_rank(const AdditiveProblem& problem, const CellSearch& cells,
                        const RobustRelations& robust, Index a, bool is_best, ExtremeRanks& ranks,
                        Watch& watch, Index work_limit) {
  int& bound = (is_best ? ranks.best : ranks.worst)[a];
  int& attained = (is_best ? ranks.best_attained : ranks.worst_attained)[a];
  if (bound == attained) return true;
  SelectionProblem selection = cells.selection();
  const bool has_margin = problem.options().min_margin > 0;  // A "necessary" pair may then be lost narrowly.
  Index open = 0;
  for (Index b = 0; b < problem.alternatives(); ++b) {
    if (b == a) continue;
    const bool is_out_of_reach = is_best ? !robust.possible(a, b) : robust.necessary(a, b);
    const bool is_given = !has_margin && (is_best ? robust.necessary(a, b) : !robust.possible(a, b));
    if (is_out_of_reach || is_given) continue;
    selection.add(
        {{is_best ? problem.comparison(a, Sense::weak, b) : problem.comparison(b, Sense::strict, a)}, 1});
    ++open;
  }
  if (!problem.feature_map().interacts()) drop_dominated_parameters(selection);
  const int outermost = bound;
  const auto rank_at = [&](Index worth) {
    return outermost + static_cast<int>(is_best ? open - worth : worth - open);
  };
  if (attained != 0) selection.least_worth = open - std::abs(attained - outermost) + 1;
  const SelectionResult result = Selector{selection}.run(watch, work_limit);
  if (result.best) attained = rank_at(result.best->worth);
  bound = rank_at(std::max<Index>(result.bound, 0));
  return bound == attained;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE ExtremeRanks extreme_ranks(const CompatibleSet& set, const RobustRelations& robust,
                                           const ExtremeRankOptions& options) {
  const AdditiveProblem& problem = set.problem();
  detail::require_same_table(problem, robust);
  Watch watch{options.control};
  ExtremeRanks ranks = detail::first_bounds(set, robust, watch);
  const detail::CellSearch cells{problem};
  const Index tasks = 2 * problem.alternatives();
  std::atomic<bool> any_open{false};
  detail::parallel_for(
      tasks, detail::threads_worth_starting(watch.threads(), 1e3 * static_cast<double>(tasks * tasks)),
      [&](Index task) {
        if ((any_open && options.all_or_nothing) ||
            !watch.keep_going("extreme ranks", detail::share(task, tasks)))
          return;
        Watch own{watch.within("extreme ranks", detail::share(task, tasks))};
        if (!detail::search_rank(problem, cells, robust, task / 2, task % 2 == 0, ranks, own,
                                 options.work_limit))
          any_open = true;
      });
  if (!ranks.proved())
    ranks.stopped = watch.keep_going("extreme ranks", 1) ? Stopped::work_limit : watch.stopped();
  return ranks;
}

RANKWISE_INLINE ExtremeRanks extreme_ranks(const CompatibleSet& set, ExtremeRankOptions options) {
  const Watch watch{options.control};
  const RobustRelations robust = robust_relations(set, {watch.remaining(0.5)});
  options.control = watch.remaining();
  return extreme_ranks(set, robust, options);
}

}  // namespace rankwise
