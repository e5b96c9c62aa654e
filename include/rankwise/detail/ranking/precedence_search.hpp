#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/ranking/best_ranks.hpp"
#include "rankwise/detail/ranking/groups.hpp"

// The ranks with the greatest total score among those that respect some precedences.
namespace rankwise::detail::ordering {

/// A penalty that outweighs all else would cost a search its precision. So it starts at the first multiple of
/// the scores' range, and grows by the second while the search still pays it.
inline constexpr double first_penalty = 8;
inline constexpr double penalty_growth = 32;

/// For ranks that each item chooses alone. A variable says that a named item has some rank or a better one.
/// Every row then says that one variable implies another, so the linear optimum is whole.
inline Found best_chosen_ranks(const RankScores& scores, const Precedences& given, WorkBudget& budget) {
  const Index n = scores.count;
  List<int> ranks = likeliest_ranks(scores.at_rank);
  Incumbent best{scores, scores.total(ranks)};
  const List<int> allowed = given.nearest_ranks(order_of(ranks));
  for (const Index a : given.named()) ranks[a] = allowed[a];
  best.offer(ranks);
  // A chain of variables for each item and of rows for each precedence, and about a pivot for each variable.
  const auto size = static_cast<double>(n) * static_cast<double>(given.named().count() + given.all().count());
  if (size * size > static_cast<double>(budget.left()) || !budget.keep_going())
    return {best.ranks, best.gap()};

  lp::Solver solver;
  lp::Model& model = solver.model();
  List<Index> first(n);  // Variable first[a] + k is for rank k or better, from 0 to n.
  lp::Terms gains;
  for (const Index a : given.named()) {
    first[a] = model.add_variable(lp::exactly(0));
    for (Index k = 1; k < n; ++k)
      gains.push_back({model.add_variable({0, 1}), scores.at_rank(a, k - 1) - scores.at_rank(a, k)});
    model.add_variable(lp::exactly(1));
  }
  const auto imply = [&](Index one, Index other) { model.add_row({{other, 1}, {one, -1}}, lp::at_least(0)); };
  for (const Index a : given.named()) {
    for (Index k = 1; k + 1 < n; ++k) imply(first[a] + k, first[a] + k + 1);
  }
  for (const auto& [upper, lower, strict] : given.all()) {
    for (Index k = 1; k <= n; ++k) imply(first[lower] + k, first[upper] + k - (strict ? 1 : 0));
  }
  PivotMeter meter{solver, budget};
  const lp::Result result = solver.optimize(lp::Goal::maximize, std::move(gains), meter.limits());
  meter.pay();
  if (!result.optimal()) return {best.ranks, best.gap()};
  for (const Index a : given.named()) {
    ranks[a] = 1;
    while (result.values()[first[a] + ranks[a]] < 0.5) ++ranks[a];
  }
  return {std::move(ranks)};
}

/// The scores, less `penalty` for each option of a pair that is ruled out.
inline RankScores with_penalties(RankScores scores, const Precedences& given, bool free_ties,
                                 double penalty) {
  const Index n = scores.count;
  if (!scores.has_pairs()) scores.before = RowMatrix::Zero(n, n);
  if (scores.ties && scores.tied.size() == 0) scores.tied = RowMatrix::Zero(n, n);
  const auto penalise_tie = [&](Index a, Index b) { scores.tied(a, b) = scores.tied(b, a) -= penalty; };
  for (const auto& [upper, lower, strict] : given.all()) {
    scores.before(lower, upper) -= penalty;
    if (strict && free_ties) penalise_tie(upper, lower);
  }
  if (scores.ties && !free_ties) {
    for_each_pair(n, [&](Index a, Index b) {
      if (!given.must_tie(a, b)) penalise_tie(a, b);
    });
  }
  return scores;
}

/// The scores of pairs of blocks: each is the sum over their members.
inline RankScores scores_of_blocks(const RankScores& scores, const Groups& blocks, bool free_ties) {
  const Index n = blocks.leaders.count();
  RankScores sums{n, free_ties, RowMatrix::Zero(n, n), RowMatrix::Zero(free_ties ? n : 0, free_ties ? n : 0)};
  for (Index a = 0; a < scores.count; ++a) {
    for (Index b = 0; b < scores.count; ++b) {
      const Index i = blocks.group_of[a];
      const Index j = blocks.group_of[b];
      if (i == j) continue;
      sums.before(i, j) += scores.before(a, b);
      if (free_ties) sums.tied(i, j) += scores.tied(a, b);
    }
  }
  return sums;
}

/// Without `free_ties`, only the items of a block tie. The ranks respect the precedences however early the
/// search ends, and the gap is to the best ranks that do.
///
/// Ranks that respect them pay no penalty. So a bound on the penalised scores holds for them all, and a
/// penalised optimum that respects them is theirs.
inline Found best_respecting(const RankScores& scores, const Precedences& given, bool free_ties,
                             WorkBudget& budget) {
  constexpr double share_of_each_try = 0.8;
  if (!scores.has_pairs() && free_ties) return best_chosen_ranks(scores, given, budget);
  if (!scores.has_ranks() && given.has_ties()) {
    const Groups blocks{given.blocks()};
    Found found = best_respecting(scores_of_blocks(scores, blocks, free_ties),
                                  given.between(blocks.group_of, blocks.leaders.count()), free_ties, budget);
    return {blocks.spread(std::move(found.ranks), true), found.gap};
  }
  const auto is_allowed = [&](const List<int>& ranks) {
    return given.hold(ranks) && (free_ties || given.nearest_ranks(order_of(ranks)) == ranks);
  };
  double least = 0;
  double most = 0;
  for (const RowMatrix* matrix : {&scores.before, &scores.tied, &scores.at_rank}) {
    if (matrix->size() == 0) continue;
    least = std::min(least, matrix->minCoeff());
    most = std::max(most, matrix->maxCoeff());
  }
  const double range = std::max(most - least, 1.0);
  const auto n = static_cast<double>(scores.count);
  const double decisive = range * (scores.has_pairs() ? n * (n + 1) / 2 : n) + 1;
  Incumbent best{scores, scores.ceiling()};
  for (double penalty = first_penalty * range;; penalty *= penalty_growth) {
    const RankScores penalised = with_penalties(scores, given, free_ties, std::min(penalty, decisive));
    WorkBudget part = budget.portion(penalty < decisive ? share_of_each_try : 1);
    Found found = best_ranks(penalised, part);
    const bool allowed = is_allowed(found.ranks);
    if (allowed && found.gap == 0) return found;
    best.ceiling = std::min(best.ceiling, penalised.total(found.ranks) + found.gap);
    best.offer(allowed ? found.ranks : given.nearest_ranks(order_of(found.ranks)));
    if (allowed || penalty >= decisive) return {best.ranks, best.gap()};
  }
}

}  // namespace rankwise::detail::ordering
