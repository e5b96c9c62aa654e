#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/cell.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise {

RANKWISE_INLINE UncertainValue::UncertainValue(Family family, List<double> numbers)
    : family_{family}, numbers_{std::make_shared<const List<double>>(std::move(numbers))} {}

RANKWISE_INLINE UncertainValue UncertainValue::normal(double mean, double deviation) {
  return checked({Family::normal, {mean, deviation}}, deviation > 0,
                 "the standard deviation must be above 0");
}

RANKWISE_INLINE UncertainValue UncertainValue::lognormal(double mean, double deviation) {
  return checked({Family::lognormal, {mean, deviation}}, deviation > 0,
                 "the standard deviation must be above 0");
}

RANKWISE_INLINE UncertainValue UncertainValue::beta(double alpha, double beta) {
  return checked({Family::beta, {alpha, beta}}, alpha > 0 && beta > 0, "both parameters must be above 0");
}

RANKWISE_INLINE UncertainValue UncertainValue::uniform(double low, double high) {
  return checked({Family::uniform, {low, high}}, low < high, "the first end must be below the second");
}

RANKWISE_INLINE UncertainValue UncertainValue::triangular(double low, double mode, double high) {
  return checked({Family::triangular, {low, mode, high}}, low <= mode && mode <= high && low < high,
                 "give the least value, the mode and the greatest value, in that order");
}

RANKWISE_INLINE UncertainValue UncertainValue::draws(List<double> values) {
  const bool any = !values.empty();
  return checked({Family::draws, std::move(values)}, any, "there are none");
}

RANKWISE_INLINE UncertainValue UncertainValue::lottery(const List<Outcome>& outcomes) {
  List<double> values;
  for (const Outcome& outcome : outcomes) values.push_back(outcome.value);
  UncertainValue made{Family::lottery, std::move(values)};
  double total = 0;
  for (const Outcome& outcome : outcomes) {
    total += outcome.probability;
    made.probabilities_.push_back(outcome.probability);
  }
  const bool adds_up = std::abs(total - 1) < detail::tolerance::typed_probabilities &&
                       std::ranges::min(made.probabilities_) >= 0;
  for (double& probability : made.probabilities_) probability /= adds_up ? total : 1;
  return checked(std::move(made), adds_up, "the probabilities must be 0 or more, and add up to 1");
}

RANKWISE_INLINE UncertainValue UncertainValue::gap(List<double> others, Interval range) {
  const bool any = !others.empty();
  UncertainValue made = checked({Family::gap, std::move(others)}, any, "there is no other value to draw");
  made.gap_range_ = {std::min(range.low, made.extremes_.low), std::max(range.high, made.extremes_.high)};
  return made;
}

RANKWISE_INLINE double UncertainValue::probability(Index i) const {
  return probabilities_.empty() ? detail::share(1, numbers().count()) : probabilities_[i];
}

RANKWISE_INLINE double UncertainValue::find_mean() const {
  if (family_ == Family::normal) return numbers()[0];
  if (family_ == Family::lognormal) return std::exp(numbers()[0] + numbers()[1] * numbers()[1] / 2);
  if (family_ == Family::beta) return numbers()[0] / (numbers()[0] + numbers()[1]);
  double sum = 0;
  for (Index i = 0; i < numbers().count(); ++i) sum += probability(i) * numbers()[i];
  return std::clamp(sum, extremes_.low, extremes_.high);
}

RANKWISE_INLINE Interval UncertainValue::span(double deviations) const {
  if (family_ == Family::normal || family_ == Family::lognormal) {
    const Interval around{numbers()[0] - deviations * numbers()[1], numbers()[0] + deviations * numbers()[1]};
    return family_ == Family::normal ? around : Interval{std::exp(around.low), std::exp(around.high)};
  }
  if (family_ == Family::beta) {
    const double reach = deviations * std::sqrt(mean() * (1 - mean()) / (numbers()[0] + numbers()[1] + 1));
    return {std::max(0.0, mean() - reach), std::min(1.0, mean() + reach)};
  }
  return extremes_;
}

RANKWISE_INLINE Interval UncertainValue::support() const {
  if (family_ == Family::gap) return gap_range_;
  return family_ == Family::beta ? Interval{0, 1} : span(infinity);
}

RANKWISE_INLINE double UncertainValue::draw(RandomStream& random, Index joint) const {
  const List<double>& p = numbers();
  switch (family_) {
    case Family::normal: return p[0] + p[1] * random.normal();
    case Family::lognormal: return std::exp(p[0] + p[1] * random.normal());
    case Family::uniform: return random.uniform(p[0], p[1]);
    case Family::draws: return p[joint];
    case Family::gap: return p[random.below(p.count())];
    case Family::beta: {
      const double own = log_of_gamma_draw(random, p[0]);
      return 1 / (1 + std::exp(log_of_gamma_draw(random, p[1]) - own));
    }
    case Family::triangular: {
      const double width = p[2] - p[0];
      const double rise = (p[1] - p[0]) / width;
      const double u = random.uniform();
      return u < rise ? p[0] + width * std::sqrt(u * rise) : p[2] - width * std::sqrt((1 - u) * (1 - rise));
    }
    default: throw Error{"a lottery is weighed, not drawn"};
  }
}

RANKWISE_INLINE std::string UncertainValue::text() const {
  if (family_ == Family::gap) return "?";
  if (family_ == Family::draws) return detail::concat(numbers().count(), " draws");
  if (family_ != Family::lottery) {
    return detail::concat(family_names()[static_cast<int>(family_)], '(', detail::join(numbers(), ", "), ')');
  }
  Labels parts;
  for (Index i = 0; i < numbers().count(); ++i)
    parts.push_back(detail::concat(probabilities_[i], ": ", numbers()[i]));
  return detail::join(parts, " | ");
}

RANKWISE_INLINE UncertainValue UncertainValue::checked(UncertainValue value, bool is_possible,
                                                       std::string_view cause) {
  const auto is_finite = [](double number) { return std::isfinite(number); };
  if (!std::ranges::all_of(value.numbers(), is_finite))
    detail::refuse(detail::quote(value.text()), ": a number is not finite");
  if (!is_possible) detail::refuse(detail::quote(value.text()), ": ", cause);
  const auto [least, most] = std::ranges::minmax(value.numbers());
  value.extremes_ = {least, most};
  value.mean_ = value.find_mean();
  constexpr double farthest_draw = 12;  // In standard deviations.
  if (const auto [low, high] = value.span(farthest_draw);
      !is_finite(high - low) || !is_finite(value.mean())) {
    detail::refuse(detail::quote(value.text()), ": its values are too large");
  }
  return value;
}

RANKWISE_INLINE double UncertainValue::log_of_gamma_draw(RandomStream& random, double shape) {
  const double boost = shape < 1 ? std::max(-random.exponential() / shape, -1e300) : 0;
  const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
  while (true) {
    const double x = random.normal();
    const double root = 1 + x / std::sqrt(9 * d);
    if (root <= 0) continue;
    const double v = root * root * root;
    if (std::log(random.uniform()) < x * x / 2 + d * (1 - v + std::log(v))) return std::log(d * v) + boost;
  }
}

RANKWISE_INLINE std::optional<std::string> fault_of(const Criterion& criterion, const UncertainValue& value) {
  if (value.family() == UncertainValue::Family::gap) return std::nullopt;
  if (criterion.scale.ratio && value.span().low <= 0)
    return detail::concat(value.text(), " is not surely positive, as a ratio score needs");
  if (criterion.scale.levels.empty() ? criterion.scale.ordinal : value.is_redrawn())
    return "a level cannot be uncertain";
  for (const double number : value.is_redrawn() ? List<double>{value.mean()} : value.numbers()) {
    if (auto fault = criterion.fault_of(number))
      return (value.is_redrawn() ? "its mean " : "its outcome ") + *fault;
  }
  return std::nullopt;
}

}  // namespace rankwise
