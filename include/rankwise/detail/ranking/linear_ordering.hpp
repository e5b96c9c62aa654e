#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/detail/ranking/ordering_program.hpp"

namespace rankwise::detail::ordering {

/// Up to this size, trying all subsets is quicker than setting up a linear program.
inline constexpr Index subset_limit = 12;

/// Each place's position in a best order, by dynamic programming over the sets of items that come first.
inline List<double> positions_by_subsets(const Arrangement& order) {
  const Index count = order.count();
  const Index sets = Index{1} << count;
  const auto lowest = [](Index set) { return std::countr_zero(static_cast<std::size_t>(set)); };
  // The margins of a set over an item, tabled for the low and the high half of the set's bits.
  const Index half = count / 2;
  const auto margins_over = [&](Index first, Index bits) {
    List<double> table(count << bits);
    for (Index set = 1; set < Index{1} << bits; ++set) {
      for (Index last = 0; last < count; ++last) {
        table[set * count + last] =
            table[(set & (set - 1)) * count + last] + order.margin(first + lowest(set), last);
      }
    }
    return table;
  };
  const List<double> low = margins_over(0, half);
  const List<double> high = margins_over(half, count - half);
  List<double> best(sets);
  const auto ending_in = [&](Index set, Index last) {
    return best[set ^ (Index{1} << last)] + low[(set & ((Index{1} << half) - 1)) * count + last] +
           high[(set >> half) * count + last];
  };
  for (Index set = 1; set < sets; ++set) {
    double most = -infinity;
    for (Index rest = set; rest != 0; rest &= rest - 1) most = std::max(most, ending_in(set, lowest(rest)));
    best[set] = most;
  }
  List<double> positions(count);
  for (Index set = sets - 1, position = count - 1; set != 0; --position) {
    Index last = lowest(set);
    for (Index rest = set; rest != 0; rest &= rest - 1) {
      if (ending_in(set, lowest(rest)) > ending_in(set, last)) last = lowest(rest);
    }
    positions[last] = static_cast<double>(position);
    set ^= Index{1} << last;
  }
  return positions;
}

inline bool is_proved(const Arrangement& order, double least_loss) {
  return order.loss() - least_loss <= rounding_tolerance * std::max(1.0, least_loss);
}

/// Iterated local search: jolts every item, descends, and keeps the stretches that got better.
inline void shake(Arrangement& order, RandomStream& random, Index patience, Budget& budget) {
  for (Index failures = 0; failures < patience && budget.allows_more(); ++failures) {
    const double reach = static_cast<double>(4 << random.below(4));
    List<double> keys(order.count());
    for (Index place = 0; place < keys.count(); ++place)
      keys[place] = static_cast<double>(place) + reach * random.uniform();
    if (order.adopt_if_better(std::move(keys), budget.left) > 0) failures = -1;
  }
}

/// Grows the program until it proves `order`, improved from its solutions, or the work ends. Returns its
/// bound.
inline double improve_by_program(Arrangement& order, CyclePacking packing, Budget& budget) {
  OrderingProgram program{std::move(packing)};
  for (bool more = true; more && !is_proved(order, program.least_loss()) && budget.allows_more();) {
    more = program.round(budget);
    Arrangement rounded = program.reference();
    rounded.adopt_if_better(program.positions(), budget.left);
    order.merge(rounded);
  }
  return program.least_loss();
}

/// Improves one component, and returns a loss that no order of it can go below.
inline double solve_component(Arrangement& order, Budget& budget) {
  const Index count = order.count();
  if (count <= subset_limit) {
    Index uncounted = Index{1} << 40;  // These take microseconds, so they are solved whatever is left.
    if (count <= 5 || !is_proved(order, CyclePacking{order, budget}.least_loss())) {
      order.adopt_if_better(positions_by_subsets(order), uncounted);
    }
    return order.loss();
  }
  if (!budget.allows_more()) return 0;
  RandomStream random{0};
  budget.spend_at_most(0.4, [&] { shake(order, random, count / 50, budget); });
  CyclePacking packing{order, budget};
  double least_loss = packing.least_loss();
  if (is_proved(order, least_loss) || !budget.allows_more()) return least_loss;
  budget.spend_at_most(0.8, [&] { least_loss = improve_by_program(order, std::move(packing), budget); });
  if (!is_proved(order, least_loss)) shake(order, random, 1000, budget);
  return least_loss;
}

struct Solution {
  List<Index> order;
  /// No order scores more than this above it. It is 0 for a proved optimum.
  double gap = 0;
};

/// The linear ordering problem: the order with the greatest sum of pair scores, or the best found within the
/// budget. Apart from that it reads the matrix twice.
inline Solution best_order(const PairScores& scores, Budget& budget) {
  Arrangement order{scores};
  budget.spend_at_most(0.7, [&] {
    while (budget.allows_more() && order.sweep(budget.left, true)) {
    }
  });
  // Smallest first, so that the work which they leave goes to the largest.
  List<std::pair<Index, Index>> components = order.components();
  std::ranges::sort(components, {}, [](const auto& ends) {
    return std::pair{ends.second - ends.first, ends.first};
  });
  Solution solution;
  Index waiting = components.count();
  for (const auto& [first, last] : components) {
    Arrangement part = order.part(first, last);
    budget.spend_at_most(1 / static_cast<double>(waiting--), [&] {
      const double least_loss = solve_component(part, budget);
      if (!is_proved(part, least_loss)) solution.gap += part.loss() - least_loss;
    });
    order.replace(first, part);
  }
  solution.order = List<Index>(order.count());
  for (Index place = 0; place < order.count(); ++place) solution.order[place] = order.item(place);
  return solution;
}

}  // namespace rankwise::detail::ordering
