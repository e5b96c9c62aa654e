#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/criterion.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

struct Outcome {
  double probability = 0;
  double value = 0;
};

/// A cell that is not one number. Each factory throws if its parameters are impossible.
///
/// A distribution is an uncertain measurement: SMAA redraws it for each sample, and the other methods use its
/// expected marginal value. A lottery is risk: every method uses its expected marginal value.
class UncertainValue {
 public:
  enum class Family { normal, lognormal, beta, uniform, triangular, draws, lottery };

  static UncertainValue normal(double mean, double deviation) {
    return checked({Family::normal, {mean, deviation}}, deviation > 0,
                   "the standard deviation must be above 0");
  }
  /// The parameters are those of its logarithm.
  static UncertainValue lognormal(double mean, double deviation) {
    return checked({Family::lognormal, {mean, deviation}}, deviation > 0,
                   "the standard deviation must be above 0");
  }
  static UncertainValue beta(double alpha, double beta) {
    return checked({Family::beta, {alpha, beta}}, alpha > 0 && beta > 0, "both parameters must be above 0");
  }
  /// An interval.
  static UncertainValue uniform(double low, double high) {
    return checked({Family::uniform, {low, high}}, low < high, "the first end must be below the second");
  }
  static UncertainValue triangular(double low, double mode, double high) {
    return checked({Family::triangular, {low, mode, high}}, low <= mode && mode <= high && low < high,
                   "give the least value, the mode and the greatest value, in that order");
  }
  /// The user's own draws, such as a posterior sample. Those of all cells are joint: SMAA takes the same
  /// position from each, so all must be equally long.
  static UncertainValue draws(List<double> values) {
    const bool any = !values.empty();
    return checked({Family::draws, std::move(values)}, any, "there are none");
  }
  /// Probabilities that miss 1 only by rounding are scaled to it.
  static UncertainValue lottery(const List<Outcome>& outcomes) {
    UncertainValue made{Family::lottery, {}};
    double total = 0;
    for (const auto& [probability, value] : outcomes) {
      total += probability;
      made.numbers_.push_back(value);
      made.probabilities_.push_back(probability);
    }
    const bool adds_up = std::abs(total - 1) < 0.0101 && std::ranges::min(made.probabilities_) >= 0;
    for (double& probability : made.probabilities_) probability /= adds_up ? total : 1;
    return checked(std::move(made), adds_up, "the probabilities must be 0 or more, and add up to 1");
  }

  Family family() const { return family_; }
  bool is_redrawn() const { return family_ != Family::lottery; }
  bool is_discrete() const { return family_ == Family::lottery || family_ == Family::draws; }
  /// The parameters, or else the discrete values.
  const List<double>& numbers() const { return numbers_; }
  /// Of the discrete value at a position.
  double probability(Index i) const {
    return probabilities_.empty() ? detail::share(1, numbers_.count()) : probabilities_[i];
  }

  double mean() const {
    if (family_ == Family::normal) return numbers_[0];
    if (family_ == Family::lognormal) return std::exp(numbers_[0] + numbers_[1] * numbers_[1] / 2);
    if (family_ == Family::beta) return numbers_[0] / (numbers_[0] + numbers_[1]);
    double sum = 0;
    for (Index i = 0; i < numbers_.count(); ++i) sum += probability(i) * numbers_[i];
    const auto [least, most] = std::ranges::minmax(numbers_);
    return std::clamp(sum, least, most);
  }

  /// The values that count as observed: all that can occur or, for the normal, lognormal and beta families,
  /// those within `deviations` standard deviations (of the logarithm, for the lognormal).
  Interval span(double deviations = 1.96) const {
    if (family_ == Family::normal || family_ == Family::lognormal) {
      const Interval around{numbers_[0] - deviations * numbers_[1], numbers_[0] + deviations * numbers_[1]};
      return family_ == Family::normal ? around : Interval{std::exp(around.low), std::exp(around.high)};
    }
    if (family_ == Family::beta) {
      const double reach = deviations * std::sqrt(mean() * (1 - mean()) / (numbers_[0] + numbers_[1] + 1));
      return {std::max(0.0, mean() - reach), std::min(1.0, mean() + reach)};
    }
    const auto [least, most] = std::ranges::minmax(numbers_);
    return {least, most};
  }

  /// One draw of a distribution. `joint` is the position to take in the user's own draws.
  double draw(RandomStream& random, Index joint = 0) const {
    const List<double>& p = numbers_;
    switch (family_) {
      case Family::normal: return p[0] + p[1] * random.normal();
      case Family::lognormal: return std::exp(p[0] + p[1] * random.normal());
      case Family::uniform: return random.uniform(p[0], p[1]);
      case Family::draws: return p[joint];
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

  /// As a table's cell spells it.
  std::string text() const {
    if (family_ == Family::draws) return detail::concat(numbers_.count(), " draws");
    if (family_ != Family::lottery) {
      return detail::concat(family_names()[static_cast<int>(family_)], '(', detail::join(numbers_, ", "),
                            ')');
    }
    Labels parts;
    for (Index i = 0; i < numbers_.count(); ++i)
      parts.push_back(detail::concat(probabilities_[i], ": ", numbers_[i]));
    return detail::join(parts, " | ");
  }

  /// Of the families that have parameters, in the order of Family.
  static Labels family_names() { return {"normal", "lognormal", "beta", "uniform", "triangular"}; }

 private:
  UncertainValue(Family family, List<double> numbers) : family_{family}, numbers_{std::move(numbers)} {}

  static UncertainValue checked(UncertainValue value, bool is_possible, std::string_view cause) {
    const auto is_finite = [](double number) { return std::isfinite(number); };
    if (!std::ranges::all_of(value.numbers_, is_finite))
      detail::refuse(detail::quote(value.text()), ": a number is not finite");
    if (!is_possible) detail::refuse(detail::quote(value.text()), ": ", cause);
    if (const auto [low, high] = value.span(12); !is_finite(high - low) || !is_finite(value.mean())) {
      detail::refuse(detail::quote(value.text()), ": its values are too large");
    }
    return value;
  }

  /// Marsaglia and Tsang's method. The logarithm keeps a tiny shape from underflowing.
  static double log_of_gamma_draw(RandomStream& random, double shape) {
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

  Family family_;
  List<double> numbers_;
  List<double> probabilities_;
};

/// Why a criterion's cell may not hold `value`, or nothing if it may. A distribution's tails may pass the
/// range.
inline std::optional<std::string> fault_of(const Criterion& criterion, const UncertainValue& value) {
  if (criterion.scale.ordinal || !criterion.scale.levels.empty()) return "a level cannot be uncertain";
  for (const double number : value.is_redrawn() ? List<double>{value.mean()} : value.numbers()) {
    if (auto fault = criterion.fault_of(number))
      return (value.is_redrawn() ? "its mean " : "its outcome ") + *fault;
  }
  return std::nullopt;
}

}  // namespace rankwise
