#pragma once

#include <algorithm>

#include "rankwise/detail/ranking/assignment.hpp"
#include "rankwise/detail/ranking/incumbent.hpp"
#include "rankwise/detail/ranking/linear_ordering.hpp"
#include "rankwise/detail/ranking/prefix_search.hpp"

// The ranks with the greatest total score. Each shape of scores goes to the method that suits it.
namespace rankwise::detail::ordering {

inline Found best_strict_ranks(const RowMatrix& before, WorkBudget& budget) {
  const Solution best = best_order({before, List<double>(before.rows(), 1.0)}, budget);
  return {ranks_of_order(best.order, before.rows()), best.gap};
}

/// For pairs that want ties, or that are linked to ranks.
inline Found best_general_ranks(const RankScores& scores, WorkBudget& budget) {
  // Subsets are tried first if they take a millisecond, or some tens of them that the budget can pay for.
  constexpr double free_steps = 1e6;
  constexpr double cheap_steps = 2e7;
  constexpr double spare_for_subsets = 1.2;
  constexpr Index patience = 20;
  // Of the work that is left at each step.
  constexpr double share_of_strict_order = 0.1;
  constexpr double share_of_each_descent = 0.4;
  constexpr double share_of_jolts = 0.2;
  constexpr double share_of_prefixes = 0.5;
  constexpr double share_of_prefixes_before_subsets = 0.1;
  constexpr double share_of_program_before_subsets = 0.15;

  const double steps = subset_steps(scores);
  const auto left = [&] { return static_cast<double>(budget.left()); };
  const auto by_subsets = [&] {
    budget.spend(work_count(steps));
    return best_classes(scores, budget);
  };
  if (steps < free_steps || steps < std::min(cheap_steps, left())) {
    if (const Classes classes = by_subsets(); !classes.empty())
      return {ranks_of_classes(classes, scores.count)};
  }
  Incumbent best{scores, scores.rank_ceiling()};
  List<List<int>> starts;
  Assignment assigned;
  if (scores.has_ranks()) {
    assigned = best_assignment(scores.at_rank, budget);
    if (!scores.ties) best.ceiling = scores.rank_total(assigned.ranks) + assigned.gap;
    starts.push_back(assigned.ranks);
  }
  WorkBudget for_strict_order = budget.portion(share_of_strict_order);
  const Found strict = best_strict_ranks(scores.before, for_strict_order);
  const bool wants_ties = scores.pairs_want_ties();
  best.ceiling += wants_ties ? scores.pair_ceiling() : scores.pair_total(strict.ranks) + strict.gap;
  starts.push_back(strict.ranks);
  for (const List<int>& start : starts) {
    WorkBudget for_descent = budget.portion(share_of_each_descent);
    best.offer(local_optimum(scores, order_of(start), for_descent));
  }
  WorkBudget for_jolts = budget.portion(share_of_jolts);
  shake(best, patience, for_jolts);
  if (wants_ties) best.ceiling -= unavoidable_regret(scores, best.ranks, budget);
  if (scores.has_ranks() && !scores.ties) {
    WorkBudget for_prefixes =
        budget.portion(steps < infinity ? share_of_prefixes_before_subsets : share_of_prefixes);
    search_prefixes(best, assigned.prices, for_prefixes);
  }

  const bool subsets_fit = spare_for_subsets * steps < left();
  WorkBudget for_program =
      budget.portion(subsets_fit ? std::min(share_of_program_before_subsets, steps / left()) : 1);
  if (best.gap() > 0) branch_and_bound(best, for_program);
  if (best.gap() > 0 && subsets_fit && budget.keep_going()) {
    if (const Classes classes = by_subsets(); !classes.empty())
      best.prove(ranks_of_classes(classes, scores.count));
  }
  return {best.ranks, best.gap()};
}

/// Between strong components every pair can have its best option, so each is a problem of its own.
inline Found best_weak_order(const RankScores& scores, WorkBudget& budget) {
  const Classes components = strong_components(indices(scores.count), [&](Index a, Index b) {
    return scores.before(a, b) < scores.best_option(a, b);
  });
  Found found{ranks_of_classes(components, scores.count)};
  List<Index> sizes;
  for (const List<Index>& members : components) sizes.push_back(members.count());
  solve_smallest_first(sizes, budget, [&](Index number, WorkBudget& own) {
    const List<Index>& members = components[number];
    const Index n = members.count();
    if (n == 1) return;
    RankScores part{n, true, RowMatrix(n, n), RowMatrix(n, n)};
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < n; ++j) {
        part.before(i, j) = scores.before(members[i], members[j]);
        part.tied(i, j) = scores.tied(members[i], members[j]);
      }
    }
    const Found within =
        part.pairs_want_ties() ? best_general_ranks(part, own) : best_strict_ranks(part.before, own);
    for (Index i = 0; i < n; ++i) found.ranks[members[i]] += within.ranks[i] - 1;
    found.gap += within.gap;
  });
  return found;
}

inline Found best_ranks(const RankScores& scores, WorkBudget& budget) {
  if (!scores.has_pairs()) return best_assignment(scores.at_rank, budget);
  if (scores.has_ranks()) return best_general_ranks(scores, budget);
  return scores.pairs_want_ties() ? best_weak_order(scores, budget)
                                  : best_strict_ranks(scores.before, budget);
}

}  // namespace rankwise::detail::ordering
