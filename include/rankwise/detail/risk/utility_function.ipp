#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/risk/lottery.hpp"
#include "rankwise/risk/utility_function.hpp"

namespace rankwise::risk {

RANKWISE_INLINE UtilityFunction UtilityFunction::exponential(double tolerance) {
  if (tolerance == 0) detail::refuse("the risk tolerance cannot be 0");
  return {Family::exponential, tolerance, 0};
}

RANKWISE_INLINE UtilityFunction UtilityFunction::power(double exponent, double wealth) {
  if (exponent == 0) detail::refuse("the exponent cannot be 0; its limit there is the logarithmic utility");
  return {Family::power, exponent, wealth};
}

RANKWISE_INLINE UtilityFunction UtilityFunction::assessed(double worst, double best, List<Gamble> answers) {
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

RANKWISE_INLINE double UtilityFunction::operator()(double amount) const {
  const double utility = unchecked(amount);
  if (!std::isfinite(utility)) detail::refuse("the utility is not defined, or too large, at ", amount);
  return utility;
}

RANKWISE_INLINE Direction UtilityFunction::direction() const {
  return family_ == Family::assessed && shape_ < 0 ? Direction::minimize : Direction::maximize;
}

RANKWISE_INLINE double UtilityFunction::certainty_equivalent(const Lottery& lottery) const {
  return std::clamp(
      family_ == Family::exponential ? shifted_equivalent(lottery) : inverse(lottery.expect(*this)),
      lottery.least(), lottery.greatest());
}

RANKWISE_INLINE UtilityFunction::UtilityFunction(Family family, double shape, double wealth)
    : family_{family}, shape_{shape}, wealth_{wealth} {
  if (!std::isfinite(shape) || !std::isfinite(wealth))
    detail::refuse("a utility's parameters must be finite");
}

RANKWISE_INLINE double UtilityFunction::unchecked(double amount) const {
  switch (family_) {
    case Family::logarithmic: return std::log(wealth_ + amount);
    case Family::exponential: return -sign() * std::expm1(-amount / shape_);
    case Family::power: return wealth_ + amount < 0 ? infinity : sign() * std::pow(wealth_ + amount, shape_);
    case Family::assessed:
      if ((amount - points_.front().outcome) * (points_.back().outcome - amount) < 0) return infinity;
      return interpolate(amount, &Gamble::outcome, sign(), &Gamble::probability);
    default: return amount;
  }
}

RANKWISE_INLINE double UtilityFunction::inverse(double utility) const {
  switch (family_) {
    case Family::logarithmic: return std::exp(utility) - wealth_;
    case Family::power: return std::pow(sign() * utility, 1 / shape_) - wealth_;
    case Family::assessed: return interpolate(utility, &Gamble::probability, 1, &Gamble::outcome);
    default: return utility;
  }
}

RANKWISE_INLINE double UtilityFunction::shifted_equivalent(const Lottery& lottery) const {
  const double origin = shape_ > 0 ? lottery.least() : lottery.greatest();
  const double drop = lottery.expect([&](double amount) { return std::expm1((origin - amount) / shape_); });
  if (drop > -0.5) return origin - shape_ * std::log1p(drop);
  return origin - shape_ * std::log(lottery.expect(
                               [&](double amount) { return std::exp((origin - amount) / shape_); }));
}

RANKWISE_INLINE double UtilityFunction::interpolate(double x, double Gamble::*from, double rising,
                                                    double Gamble::*to) const {
  const auto end = std::partition_point(points_.begin() + 1, points_.end() - 1,
                                        [&](const Gamble& point) { return rising * (point.*from - x) < 0; });
  return std::lerp(end[-1].*to, end[0].*to, (x - end[-1].*from) / (end[0].*from - end[-1].*from));
}

RANKWISE_INLINE double certainty_equivalent(const Lottery& lottery, const UtilityFunction& utility) {
  return utility.certainty_equivalent(lottery);
}

RANKWISE_INLINE double risk_premium(const Lottery& lottery, const UtilityFunction& utility) {
  const double gap = lottery.mean() - utility.certainty_equivalent(lottery);
  return utility.direction() == Direction::maximize ? gap : -gap;
}

}  // namespace rankwise::risk
