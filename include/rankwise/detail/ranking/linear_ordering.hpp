#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/ranking/ordering_program.hpp"
#include "rankwise/detail/ranking/subset_search.hpp"

namespace rankwise::detail::ordering {

/// Up to this size, trying all subsets is quicker than setting up a linear program.
inline constexpr Index subset_limit = 12;

/// Makes a small order optimal. That takes microseconds, so it is done whatever work is left.
inline void solve_by_subsets(Arrangement& order, Watch& watch) {
  static_assert(ItemSet{1} << subset_limit <= sets_between_polls, "the search must not be stopped");
  WorkBudget uncounted{watch, "ranking"};
  const List<Index> best = best_order_by_subsets(
      order.count(), [&](Index a, Index b) { return order.margin(a, b); }, [](Index, Index) { return 0.0; },
      uncounted);
  List<double> positions(order.count());
  for (Index k = 0; k < best.count(); ++k) positions[best[k]] = static_cast<double>(k);
  order.adopt_if_better(std::move(positions), uncounted);
}

inline bool is_proved(const Arrangement& order, double least_loss) {
  return order.loss() - least_loss <= rounding_tolerance * std::max(1.0, least_loss);
}

/// Iterated local search: jolts every item, descends, and keeps the stretches that got better.
inline void shake(Arrangement& order, RandomStream& random, Index patience, WorkBudget& budget) {
  const auto improves = [&](double reach) {
    List<double> keys(order.count());
    for (Index place = 0; place < keys.count(); ++place)
      keys[place] = static_cast<double>(place) + reach * random.uniform();
    return order.adopt_if_better(std::move(keys), budget) > 0;
  };
  jolt_while_gaining(random, 4, patience, budget, improves, [] { return false; });
}

/// Grows the program until it proves `order`, improved from its solutions, or the work ends. Returns its
/// bound.
inline double improve_by_program(Arrangement& order, CyclePacking packing, WorkBudget& budget) {
  OrderingProgram program{std::move(packing)};
  for (bool more = true; more && !is_proved(order, program.least_loss()) && budget.keep_going();) {
    more = program.round(budget);
    Arrangement rounded = program.reference();
    rounded.adopt_if_better(program.positions(), budget);
    order.merge(rounded);
  }
  return program.least_loss();
}

/// Improves one component, and returns a loss that no order of it can go below.
inline double solve_component(Arrangement& order, WorkBudget& budget) {
  constexpr Index too_few_to_pack = 5;
  constexpr Index items_per_first_jolt = 50;
  constexpr Index last_patience = 1000;
  constexpr double share_of_first_jolts = 0.4;
  constexpr double share_of_program = 0.8;
  const Index count = order.count();
  if (count <= subset_limit) {
    if (count <= too_few_to_pack || !is_proved(order, CyclePacking{order, budget}.least_loss()))
      solve_by_subsets(order, budget.watch());
    return order.loss();
  }
  if (!budget.keep_going()) return 0;
  RandomStream random{0};
  WorkBudget for_jolts = budget.portion(share_of_first_jolts);
  shake(order, random, count / items_per_first_jolt, for_jolts);
  CyclePacking packing{order, budget};
  if (is_proved(order, packing.least_loss()) || !budget.keep_going()) return packing.least_loss();
  WorkBudget for_program = budget.portion(share_of_program);
  const double least_loss = improve_by_program(order, std::move(packing), for_program);
  if (!is_proved(order, least_loss)) shake(order, random, last_patience, budget);
  return least_loss;
}

struct Solution {
  List<Index> order;
  /// No order scores more than this above it. It is 0 for a proved optimum.
  double gap = 0;
};

/// The linear ordering problem: the order with the greatest sum of pair scores, or the best found within the
/// budget. Apart from that it reads the matrix twice.
inline Solution best_order(const PairScores& scores, WorkBudget& budget) {
  constexpr double share_of_descent = 0.7;
  Arrangement order{scores};
  WorkBudget for_descent = budget.portion(share_of_descent);
  while (for_descent.keep_going()) {
    if (!order.sweep(for_descent, true)) break;
  }
  const List<std::pair<Index, Index>> components = order.components();
  List<Index> sizes;
  for (const auto& [first, last] : components) sizes.push_back(last - first);
  Solution solution;
  solve_smallest_first(sizes, budget, [&](Index number, WorkBudget& own) {
    const auto [first, last] = components[number];
    Arrangement part = order.part(first, last);
    const double least_loss = solve_component(part, own);
    if (!is_proved(part, least_loss)) solution.gap += part.loss() - least_loss;
    order.replace(first, part);
  });
  solution.order = List<Index>(order.count());
  for (Index place = 0; place < order.count(); ++place) solution.order[place] = order.item(place);
  return solution;
}

}  // namespace rankwise::detail::ordering
