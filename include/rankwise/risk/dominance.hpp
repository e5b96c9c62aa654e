#pragma once

#include <string_view>

#include "rankwise/risk/utility_function.hpp"

namespace rankwise::risk {

/// From the weakest to the strongest. Each implies those before it, so they can be compared.
enum class Dominance {
  none,
  second_order,  ///< At least as good for every rising, concave utility.
  first_order,   ///< At least as good for every rising utility.
  strict,        ///< Its worst outcome is at least as good as the other's best.
};

/// The enumerator's name, as JSON has it.
constexpr std::string_view name_of(Dominance dominance) {
  switch (dominance) {
    case Dominance::second_order: return "second_order";
    case Dominance::first_order: return "first_order";
    case Dominance::strict: return "strict";
    default: return "none";
  }
}

/// The strongest sense in which a is at least as good as b. Equal lotteries dominate each other.
Dominance dominance(const Lottery& a, const Lottery& b, Direction direction = Direction::maximize);

/// One lottery under one utility function.
struct LotteryValue {
  double expected_value = 0;        ///< The mean amount.
  double standard_deviation = 0;    ///< Of the amount.
  double expected_utility = 0;      ///< The mean utility.
  double certainty_equivalent = 0;  ///< The sure amount that is as good.
  double risk_premium = 0;          ///< What one would give up to be rid of the risk.
};

/// What compare() finds.
struct [[nodiscard]] LotteryComparison {
  List<Lottery> lotteries;          ///< As they were given.
  List<LotteryValue> values;        ///< One for each lottery.
  List<List<Dominance>> dominance;  ///< [a][b]: of a over b.
  Index best = 0;                   ///< The first with the highest expected utility.
};

/// Values each lottery under one utility, and finds which dominate which under any.
///
///     const Index best = compare({Lottery::certain(1000), coin}, UtilityFunction::logarithmic(500)).best;
LotteryComparison compare(const List<Lottery>& lotteries,
                          const UtilityFunction& utility = UtilityFunction::linear());

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/dominance.ipp"
#endif
