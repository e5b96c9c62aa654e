#pragma once

#include "rankwise/risk/lottery.hpp"

namespace rankwise::risk {

/// An answer to a standard gamble: `outcome` for sure is as good as the best outcome with `probability`, and
/// otherwise the worst. That probability is then its utility.
struct Gamble {
  double outcome = 0;      ///< An amount between the worst and the best.
  double probability = 0;  ///< Between 0 and 1.
};

/// The utility of an amount. It throws for an amount on which it is not defined.
class UtilityFunction {
 public:
  /// u(x) = x: neutral to risk.
  static UtilityFunction linear() { return {Family::linear, 0, 0}; }
  /// u(x) = ln(wealth + x).
  static UtilityFunction logarithmic(double wealth = 0) { return {Family::logarithmic, 0, wealth}; }
  /// u(x) = 1 − exp(−x / tolerance). A negative risk tolerance seeks risk, and u is then negated to keep it
  /// rising.
  static UtilityFunction exponential(double tolerance);
  /// u(x) = (wealth + x)^exponent, negated for a negative exponent. An exponent above 1 seeks risk.
  static UtilityFunction power(double exponent, double wealth = 0);
  /// 0 at `worst`, 1 at `best`, and straight between the answers. `best` may be the lesser, as for a cost.
  static UtilityFunction assessed(double worst, double best, List<Gamble> answers);

  /// The utility of a sure amount.
  double operator()(double amount) const;

  /// Whether more is better.
  Direction direction() const;

  /// The sure amount that is as good as the lottery.
  double certainty_equivalent(const Lottery& lottery) const;

 private:
  enum class Family { linear, logarithmic, exponential, power, assessed };

  UtilityFunction(Family family, double shape, double wealth);

  double sign() const { return shape_ < 0 ? -1 : 1; }

  double unchecked(double amount) const;

  double inverse(double utility) const;

  /// Far from 0 an exponential utility rounds to 1, so amounts are measured from the outcome that weighs
  /// most.
  double shifted_equivalent(const Lottery& lottery) const;

  double interpolate(double x, double Gamble::*from, double rising, double Gamble::*to) const;

  Family family_;
  double shape_;
  double wealth_;
  List<Gamble> points_;  ///< From the worst to the best.
};

/// `utility` is a UtilityFunction, or any function of an amount.
template <class Utility>
double expected_utility(const Lottery& lottery, const Utility& utility) {
  return lottery.expect(utility);
}

/// The sure amount that is as good as the lottery.
double certainty_equivalent(const Lottery& lottery, const UtilityFunction& utility);

/// How much of the expected value one would give up to be rid of the risk. It is negative for a risk seeker.
double risk_premium(const Lottery& lottery, const UtilityFunction& utility);

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/utility_function.ipp"
#endif
