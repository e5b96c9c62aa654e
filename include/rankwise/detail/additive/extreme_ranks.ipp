#pragma once

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <tuple>

#include "rankwise/additive/extreme_ranks.hpp"
#include "rankwise/detail/additive/dominated_parameters.hpp"
#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/additive/value_bounds.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/polytope/sample.hpp"

namespace rankwise::detail {

/// Widens the attained ranks to those that one function gives, with the cells for each alternative and then
/// against it.
inline void attain_ranks_at(const Vector& theta, const ValueBounds& bounds, ExtremeRanks& ranks) {
  const Index n = bounds.count();
  const Vector values = bounds.values_at(theta);
  const auto lowest = [&](Index a) {
    return bounds.view().has_floor(a) ? values[ValueBounds::least(a)] : -infinity;
  };
  const auto highest = [&](Index a) {
    if (!bounds.view().has_ceiling(a)) return infinity;
    return values[bounds.greatest(a)];
  };
  List<double> lows(n);
  List<double> highs(n);
  for (Index a = 0; a < n; ++a) {
    lows[a] = lowest(a);
    highs[a] = highest(a);
  }
  std::ranges::sort(lows);
  std::ranges::sort(highs);
  for (Index a = 0; a < n; ++a) {
    const auto rank_among = [&](const List<double>& others, double own, double own_among_others) {
      const auto better =
          others.end() - std::ranges::upper_bound(others, own) - (own_among_others > own ? 1 : 0);
      // A draw can split values that the relations, to within rounding, take as tied.
      return std::min(std::max(1 + static_cast<int>(better), ranks.best[a]), ranks.worst[a]);
    };
    const int best = rank_among(lows, highest(a), lowest(a));
    ranks.best_attained[a] = ranks.best_attained[a] == 0 ? best : std::min(ranks.best_attained[a], best);
    ranks.worst_attained[a] = std::max(ranks.worst_attained[a], rank_among(highs, lowest(a), highest(a)));
  }
}

/// Bounds each rank by the relations, and from within by sampled functions.
inline ExtremeRanks first_rank_bounds(const ValueBounds& bounds, const RobustRelations& robust,
                                      const Watch& watch) {
  // In many dimensions samples stay far from the extremes, and cost more than they save.
  constexpr Index most_dimensions_to_sample = 12;
  constexpr Index samples = 256;
  const CompatibleSet& set = bounds.set();
  const Index n = bounds.count();
  ExtremeRanks ranks{bounds.view().labels().labels(), List<int>(n, 1), List<int>(n, 1), List<int>(n, 0),
                     List<int>(n, 0)};
  for (Index a = 0; a < n; ++a) {
    ranks.best[a] += static_cast<int>(n - robust.possible.count_in_row(a));
    ranks.worst[a] += static_cast<int>(n - robust.necessary.count_in_row(a));
  }
  if (!set.is_convex() || set.problem().options().min_margin > 0 ||
      set.dimension() > most_dimensions_to_sample)
    return ranks;
  std::ignore =
      stream_samples(set.polytope(), {.samples = samples, .control = {.time_limit = watch.seconds_left()}},
                     [&](Index, const DrawBlock& thetas) {
                       for (Index s = 0; s < thetas.rows(); ++s)
                         attain_ranks_at(thetas.row(s), bounds, ranks);
                     });
  return ranks;
}

/// Closes the gap on one side of one alternative's ranks, among the pairs that the relations leave open.
/// Returns whether it did.
inline bool search_rank(const ValueBounds& bounds, const PieceSearch& pieces, const RobustRelations& robust,
                        Index a, bool is_best, ExtremeRanks& ranks, WorkBudget& budget) {
  int& bound = (is_best ? ranks.best : ranks.worst)[a];
  int& attained = (is_best ? ranks.best_attained : ranks.worst_attained)[a];
  if (bound == attained) return true;
  const AdditiveProblem& problem = bounds.set().problem();
  SelectionProblem selection = pieces.selection();
  const bool has_margin = problem.options().min_margin > 0;  // A "necessary" pair may then be lost narrowly.
  Index open = 0;
  for (Index b = 0; b < bounds.count(); ++b) {
    if (b == a) continue;
    const bool is_out_of_reach = is_best ? !robust.possible(a, b) : robust.necessary(a, b);
    const bool is_given = !has_margin && (is_best ? robust.necessary(a, b) : !robust.possible(a, b));
    const bool is_left_to_cells =
        is_best ? !bounds.view().can_be_certain(b, a) : !bounds.view().can_be_certain(a, b);
    if (is_out_of_reach || is_given || is_left_to_cells) continue;
    selection.add({{is_best ? bounds.at_best(a, Sense::weak, b) : bounds.at_best(b, Sense::strict, a)}, 1});
    ++open;
  }
  if (problem.has_marginals()) drop_dominated_parameters(selection);
  const int outermost = bound;
  const auto rank_at = [&](Index worth) {
    return outermost + static_cast<int>(is_best ? open - worth : worth - open);
  };
  if (attained != 0) selection.least_worth = open - std::abs(attained - outermost) + 1;
  const SelectionResult result = Selector{selection}.run(budget);
  if (result.best) attained = rank_at(result.best->worth);
  bound = rank_at(std::max<Index>(result.bound, 0));
  return bound == attained;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE ExtremeRanks extreme_ranks(const View& view, const RobustRelations& robust,
                                           const ExtremeRankOptions& options) {
  constexpr double nanoseconds_a_pair = 1e3;
  detail::require_relations_of(view, robust);
  Watch watch{options.control};
  const detail::ValueBounds bounds{view};
  ExtremeRanks ranks = detail::first_rank_bounds(bounds, robust, watch);
  const detail::PieceSearch pieces{view.set().problem()};
  const Index tasks = 2 * bounds.count();
  const int threads = detail::threads_worth_starting(watch.threads(),
                                                     nanoseconds_a_pair * static_cast<double>(tasks * tasks));
  std::atomic<bool> any_open{false};
  detail::parallel_for(tasks, threads, [&](Index task) {
    const double done = detail::share(task, tasks);
    if ((any_open && options.all_or_nothing) || !watch.keep_going("extreme ranks", done)) return;
    Watch own{watch.within("extreme ranks", done)};
    detail::WorkBudget budget{own, "search", options.work_limit};
    if (!detail::search_rank(bounds, pieces, robust, task / 2, task % 2 == 0, ranks, budget)) any_open = true;
  });
  if (!ranks.proved())
    ranks.stopped = watch.keep_going("extreme ranks", 1) ? Stopped::work_limit : watch.stopped();
  return ranks;
}

RANKWISE_INLINE ExtremeRanks extreme_ranks(const View& view, ExtremeRankOptions options) {
  const Watch watch{options.control};
  const RobustRelations robust = robust_relations(view, {watch.remaining(0.5)});
  options.control = watch.remaining();
  return extreme_ranks(view, robust, options);
}

RANKWISE_INLINE ExtremeRanks extreme_ranks(const CompatibleSet& set, const RobustRelations& robust,
                                           const ExtremeRankOptions& options) {
  return extreme_ranks(View{set}, robust, options);
}

RANKWISE_INLINE ExtremeRanks extreme_ranks(const CompatibleSet& set, const ExtremeRankOptions& options) {
  return extreme_ranks(View{set}, options);
}

}  // namespace rankwise
