#pragma once

#include <algorithm>
#include <array>

#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/ranking/class_search.hpp"
#include "rankwise/detail/ranking/rank_program.hpp"
#include "rankwise/detail/ranking/search_steps.hpp"

// Ways to close the gap on a problem that is too large for subsets: from below, from above, and from both.
namespace rankwise::detail::ordering {

/// The best ranks so far, and a total that none can exceed.
struct Incumbent {
  const RankScores& scores;
  double ceiling;
  List<int> ranks = {};
  double total = -infinity;

  void offer(List<int> rival) {
    if (const double rivals = scores.total(rival); rivals > total) {
      total = rivals;
      ranks = std::move(rival);
    }
  }
  void prove(List<int> optimum) {
    offer(std::move(optimum));
    ceiling = total;
  }
  double gap() const { return gap_between(total, ceiling); }
};

/// Iterated local search: jolts the order, descends, and keeps what is better.
inline void shake(Incumbent& best, Index patience, WorkBudget& budget) {
  RandomStream random{0};
  const auto improves = [&](double reach) {
    Vector keys(best.scores.count);
    for (Index a = 0; a < keys.size(); ++a) keys[a] = -(best.ranks[a] + reach * random.uniform());
    const double before = best.total;
    best.offer(local_optimum(best.scores, descending_order(keys), budget));
    return gap_between(before, best.total) > 0;
  };
  jolt_while_gaining(random, 2, patience, budget, improves, [&] { return best.gap() == 0; });
}

/// What every weak order loses of the pairs' best options. Where those of a triple are not transitive, one of
/// the three must give way, so the least of their regrets is lost, and is taken off them all. Each such
/// triple has a pair that gives way in `ranks`.
inline double unavoidable_regret(const RankScores& scores, const List<int>& ranks, WorkBudget& budget) {
  const Index n = scores.count;
  RowMatrix regret = RowMatrix::Zero(n, n);
  List<signed char> lead(n * n);  // The best option: 1 for before, 0 for a tie, and -1 for after.
  for_each_pair(n, [&](Index a, Index b) {
    std::array options{scores.before(b, a), scores.tied(a, b), scores.before(a, b)};
    const auto best = std::ranges::max_element(options);
    lead[a * n + b] = static_cast<signed char>(best - options.begin() - 1);
    lead[b * n + a] = static_cast<signed char>(-lead[a * n + b]);
    const double most = std::exchange(*best, -infinity);
    regret(a, b) = regret(b, a) = most - std::ranges::max(options);
  });
  double lost = 0;
  for_each_pair(n, [&](Index a, Index b) {
    if (lead[a * n + b] == std::clamp(ranks[b] - ranks[a], -1, 1)) return;
    while (regret(a, b) > 0 && budget.has_work()) {
      std::pair<double, Index> widest{0, a};
      for (Index c = 0; c < n; ++c) {
        // Going round a transitive triple leads both up and down, or neither.
        const auto [down, up] = std::minmax<int>({lead[a * n + b], lead[b * n + c], -lead[a * n + c]});
        if ((down < 0) != (up > 0)) widest = std::max(widest, {std::min(regret(a, c), regret(b, c)), c});
      }
      const double amount = std::min(widest.first, regret(a, b));
      if (amount <= 0) break;
      for (const auto& [i, j] : {std::pair{a, b}, {a, widest.second}, {b, widest.second}})
        regret(j, i) = regret(i, j) -= amount;
      lost += amount;
      budget.spend(n);
    }
  });
  return lost;
}

/// Branch and bound with lazy transitivity, if the budget can pay for a start.
inline void branch_and_bound(Incumbent& best, WorkBudget& budget) {
  constexpr std::int64_t most_items = 1000;
  const std::int64_t n = best.scores.count;
  if (n > most_items || n * n * n * n > budget.left() || !budget.keep_going()) return;
  RankProgram program{best.scores.count,
                      {best.scores.has_pairs(), best.scores.has_ranks(), best.scores.ties}};
  const std::int64_t first_pivots = n * n;  // They only pick an option for each choice, and come cheap.
  budget.spend(first_pivots * first_pivots / 2);
  PivotMeter meter{program.solver(), budget, first_pivots};
  lp::Options options = meter.limits(n * n * n);
  options.lazy_rows = [&](const Vector& x) { return program.violated_transitivity(x); };
  const lp::Result result =
      program.solver().optimize(lp::Goal::maximize, program.terms(best.scores), options);
  meter.pay(PivotMeter::setup_pivots);
  if (result.optimal()) return best.prove(program.ranks(result.values()));
  if (result.has_solution()) best.offer(program.ranks(result.values()));
  best.ceiling = std::min(best.ceiling, result.bound().value_or(infinity));
}

}  // namespace rankwise::detail::ordering
