#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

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
  static UtilityFunction exponential(double tolerance) {
    if (tolerance == 0) detail::refuse("the risk tolerance cannot be 0");
    return {Family::exponential, tolerance, 0};
  }
  /// u(x) = (wealth + x)^exponent, negated for a negative exponent. An exponent above 1 seeks risk.
  static UtilityFunction power(double exponent, double wealth = 0) {
    if (exponent == 0) detail::refuse("the exponent cannot be 0; its limit there is the logarithmic utility");
    return {Family::power, exponent, wealth};
  }
  /// 0 at `worst`, 1 at `best`, and straight between the answers. `best` may be the lesser, as for a cost.
  static UtilityFunction assessed(double worst, double best, List<Gamble> answers) {
    if (worst == best || !std::isfinite(best - worst))
      detail::refuse("the worst and best outcomes must be finite, and differ");
    for (const auto& [outcome, probability] : answers) {
      if (!(probability > 0 && probability < 1))
        detail::refuse("the gamble for ", outcome, " needs a probability between 0 and 1, not ", probability);
      if (!((outcome - worst) * (best - outcome) > 0))
        detail::refuse("the outcome ", outcome, " is not between the worst and the best");
    }
    answers.insert(answers.end(), {{worst, 0}, {best, 1}});
    std::ranges::sort(answers, {}, &Gamble::probability);
    for (Index i = 1; i < answers.count(); ++i) {
      const Gamble& low = answers[i - 1];
      const Gamble& high = answers[i];
      if ((high.outcome - low.outcome) * (best - worst) > 0 && high.probability > low.probability) continue;
      detail::refuse("the gambles for ", low.outcome, " and ", high.outcome,
                     " disagree: a better outcome needs a higher probability");
    }
    UtilityFunction made{Family::assessed, best > worst ? 1.0 : -1.0, 0};
    made.points_ = std::move(answers);
    return made;
  }

  /// The utility of a sure amount.
  double operator()(double amount) const {
    const double utility = unchecked(amount);
    if (!std::isfinite(utility)) detail::refuse("the utility is not defined, or too large, at ", amount);
    return utility;
  }

  /// Whether more is better.
  Direction direction() const {
    return family_ == Family::assessed && shape_ < 0 ? Direction::minimize : Direction::maximize;
  }

  /// The sure amount that is as good as the lottery.
  double certainty_equivalent(const Lottery& lottery) const {
    return std::clamp(
        family_ == Family::exponential ? shifted_equivalent(lottery) : inverse(lottery.expect(*this)),
        lottery.least(), lottery.greatest());
  }

 private:
  enum class Family { linear, logarithmic, exponential, power, assessed };

  UtilityFunction(Family family, double shape, double wealth)
      : family_{family}, shape_{shape}, wealth_{wealth} {
    if (!std::isfinite(shape) || !std::isfinite(wealth))
      detail::refuse("a utility's parameters must be finite");
  }

  double sign() const { return shape_ < 0 ? -1 : 1; }

  double unchecked(double amount) const {
    switch (family_) {
      case Family::logarithmic: return std::log(wealth_ + amount);
      case Family::exponential: return -sign() * std::expm1(-amount / shape_);
      case Family::power:
        return wealth_ + amount < 0 ? infinity : sign() * std::pow(wealth_ + amount, shape_);
      case Family::assessed:
        if ((amount - points_.front().outcome) * (points_.back().outcome - amount) < 0) return infinity;
        return interpolate(amount, &Gamble::outcome, sign(), &Gamble::probability);
      default: return amount;
    }
  }

  double inverse(double utility) const {
    switch (family_) {
      case Family::logarithmic: return std::exp(utility) - wealth_;
      case Family::power: return std::pow(sign() * utility, 1 / shape_) - wealth_;
      case Family::assessed: return interpolate(utility, &Gamble::probability, 1, &Gamble::outcome);
      default: return utility;
    }
  }

  /// Far from 0 an exponential utility rounds to 1, so amounts are measured from the outcome that weighs
  /// most.
  double shifted_equivalent(const Lottery& lottery) const {
    const double origin = shape_ > 0 ? lottery.least() : lottery.greatest();
    const double drop = lottery.expect([&](double amount) { return std::expm1((origin - amount) / shape_); });
    if (drop > -0.5) return origin - shape_ * std::log1p(drop);
    return origin - shape_ * std::log(lottery.expect(
                                 [&](double amount) { return std::exp((origin - amount) / shape_); }));
  }

  double interpolate(double x, double Gamble::*from, double rising, double Gamble::*to) const {
    const auto end = std::partition_point(points_.begin() + 1, points_.end() - 1, [&](const Gamble& point) {
      return rising * (point.*from - x) < 0;
    });
    return std::lerp(end[-1].*to, end[0].*to, (x - end[-1].*from) / (end[0].*from - end[-1].*from));
  }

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
inline double certainty_equivalent(const Lottery& lottery, const UtilityFunction& utility) {
  return utility.certainty_equivalent(lottery);
}

/// How much of the expected value one would give up to be rid of the risk. It is negative for a risk seeker.
inline double risk_premium(const Lottery& lottery, const UtilityFunction& utility) {
  const double gap = lottery.mean() - utility.certainty_equivalent(lottery);
  return utility.direction() == Direction::maximize ? gap : -gap;
}

}  // namespace rankwise::risk
