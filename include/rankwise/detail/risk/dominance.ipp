#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/risk/dominance.hpp"
#include "rankwise/risk/utility_function.hpp"

namespace rankwise::risk {

RANKWISE_INLINE Dominance dominance(const Lottery& a, const Lottery& b, Direction direction) {
  const bool rises = direction == Direction::maximize;
  if (rises ? a.least() >= b.greatest() : a.greatest() <= b.least()) return Dominance::strict;
  const auto from_worst = [&](const Lottery& lottery, Index i) -> Outcome {
    const List<Outcome>& all = lottery.outcomes();
    if (i == all.count()) return {0, infinity};
    return rises ? all[i] : Outcome{all[all.count() - 1 - i].probability, -all[all.count() - 1 - i].value};
  };
  // Rounding is measured against the probability so far, so that a rare disaster is not lost in it.
  double below_a = 0, below_b = 0, area_a = 0, area_b = 0;
  bool first_order = true;
  double last = std::min(from_worst(a, 0).value, from_worst(b, 0).value);
  for (Index i = 0, j = 0; i < a.outcomes().count() || j < b.outcomes().count();) {
    const double at = std::min(from_worst(a, i).value, from_worst(b, j).value);
    area_a += below_a * (at - last);
    area_b += below_b * (at - last);
    last = at;
    if (area_a > area_b * (1 + detail::tolerance::tie)) return Dominance::none;
    if (from_worst(a, i).value == at) below_a += from_worst(a, i++).probability;
    if (from_worst(b, j).value == at) below_b += from_worst(b, j++).probability;
    first_order = first_order && below_a <= below_b * (1 + detail::tolerance::tie);
  }
  return first_order ? Dominance::first_order : Dominance::second_order;
}

RANKWISE_INLINE LotteryComparison compare(const List<Lottery>& lotteries, const UtilityFunction& utility) {
  if (lotteries.empty()) detail::refuse("there are no lotteries to compare");
  detail::require_pairwise_size(lotteries.count());
  LotteryComparison all{lotteries, {}, {}};
  const double sign = utility.direction() == Direction::maximize ? 1 : -1;
  for (const Lottery& a : lotteries) {
    const double equivalent = certainty_equivalent(a, utility);
    all.values.push_back({a.mean(), std::sqrt(a.variance()), expected_utility(a, utility), equivalent,
                          risk_premium(a, utility)});
    if (sign * (equivalent - all.values[all.best].certainty_equivalent) > 0)
      all.best = all.values.count() - 1;
    List<Dominance>& row = all.dominance.emplace_back();
    for (const Lottery& b : lotteries) row.push_back(dominance(a, b, utility.direction()));
  }
  return all;
}

}  // namespace rankwise::risk
