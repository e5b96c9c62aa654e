#pragma once

#include <algorithm>

#include "rankwise/detail/ranking/incumbent.hpp"
#include "rankwise/detail/ranking/linear_ordering.hpp"
#include "rankwise/detail/ranking/pair_bottleneck.hpp"
#include "rankwise/detail/ranking/prefix_search.hpp"

// The ranks with the greatest total score. Each shape of scores goes to the method that suits it.
namespace rankwise::detail::ordering {

inline Found best_strict_ranks(const RowMatrix& before, Budget& budget) {
  const Solution best = best_order({before, List<double>(before.rows(), 1.0)}, budget);
  return {ranks_of_order(best.order, before.rows()), best.gap};
}

/// For pairs that want ties, or that are linked to ranks.
inline Found best_general_ranks(const RankScores& scores, Budget& budget) {
  const double steps = subset_steps(scores);
  if (steps < 1e6 || (steps < 2e7 && steps < static_cast<double>(budget.left))) {
    budget.left -= static_cast<Index>(steps);
    const Classes classes = best_classes(scores, budget);
    if (!classes.empty()) return {ranks_of_classes(classes, scores.count)};
  }
  Incumbent best{scores, scores.rank_ceiling()};
  List<List<int>> starts;
  Assignment assigned;
  if (scores.has_ranks()) {
    assigned = best_assignment(scores.at_rank, budget);
    if (!scores.ties) best.ceiling = scores.rank_total(assigned.ranks) + assigned.gap;
    starts.push_back(assigned.ranks);
  }
  budget.spend_at_most(0.1, [&] {
    const Found strict = best_strict_ranks(scores.before, budget);
    best.ceiling +=
        scores.pairs_want_ties() ? scores.pair_ceiling() : scores.pair_total(strict.ranks) + strict.gap;
    starts.push_back(strict.ranks);
  });
  for (const List<int>& start : starts)
    budget.spend_at_most(0.4, [&] { best.offer(local_optimum(scores, order_of(start), budget)); });

  budget.spend_at_most(0.2, [&] { shake(best, 20, budget); });
  if (scores.pairs_want_ties()) best.ceiling -= unavoidable_regret(scores, best.ranks, budget);
  if (scores.has_ranks() && !scores.ties)
    budget.spend_at_most(steps < infinity ? 0.1 : 0.5,
                         [&] { search_prefixes(best, assigned.prices, budget); });

  const bool subsets_fit = 1.2 * steps < static_cast<double>(budget.left);
  budget.spend_at_most(subsets_fit ? std::min(0.15, steps / static_cast<double>(budget.left)) : 1, [&] {
    if (best.gap() > 0) branch_and_bound(best, budget);
  });
  if (best.gap() > 0 && subsets_fit && budget.allows_more()) {
    budget.left -= static_cast<Index>(steps);
    const Classes classes = best_classes(scores, budget);
    if (!classes.empty()) best.prove(ranks_of_classes(classes, scores.count));
  }
  return {best.ranks, best.gap()};
}

/// Between strong components every pair can have its best option, so each is a problem of its own.
inline Found best_weak_order(const RankScores& scores, Budget& budget) {
  const Classes components = strong_components(indices(scores.count), [&](Index a, Index b) {
    return scores.before(a, b) < scores.best_option(a, b);
  });
  Found found{ranks_of_classes(components, scores.count)};
  // Smallest first, so that the work which they leave goes to the largest.
  List<Index> by_size = indices(components.count());
  std::ranges::stable_sort(by_size, {}, [&](Index c) { return components[c].count(); });
  Index waiting = components.count();
  for (const Index c : by_size) {
    const List<Index>& members = components[c];
    const Index n = members.count();
    RankScores part{n, true, RowMatrix(n, n), RowMatrix(n, n)};
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < n; ++j) {
        part.before(i, j) = scores.before(members[i], members[j]);
        part.tied(i, j) = scores.tied(members[i], members[j]);
      }
    }
    budget.spend_at_most(share(1, waiting--), [&] {
      if (n == 1) return;
      const Found within =
          part.pairs_want_ties() ? best_general_ranks(part, budget) : best_strict_ranks(part.before, budget);
      for (Index i = 0; i < n; ++i) found.ranks[members[i]] += within.ranks[i] - 1;
      found.gap += within.gap;
    });
  }
  return found;
}

inline Found best_ranks(const RankScores& scores, Budget& budget) {
  if (!scores.has_pairs()) return best_assignment(scores.at_rank, budget);
  if (scores.has_ranks()) return best_general_ranks(scores, budget);
  return scores.pairs_want_ties() ? best_weak_order(scores, budget)
                                  : best_strict_ranks(scores.before, budget);
}

}  // namespace rankwise::detail::ordering
