#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unsupported/Eigen/SpecialFunctions>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/models/expectation.hpp"

namespace rankwise::detail {

RANKWISE_INLINE double expected_excess(const UncertainValue& x, double point) {
  using Family = UncertainValue::Family;
  const List<double>& p = x.numbers();
  if (x.is_discrete()) {
    double sum = 0;
    for (Index i = 0; i < p.count(); ++i) sum += x.probability(i) * std::max(p[i] - point, 0.0);
    return sum;
  }
  if (x.family() == Family::normal) {
    const double z = (p[0] - point) / p[1];
    return (p[0] - point) * normal_below(z) + p[1] * std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
  }
  const auto [low, high] = x.support();
  if (point <= low) return x.mean() - point;
  if (point >= high) return 0;
  if (x.family() == Family::lognormal) {
    const double z = (p[0] - std::log(point)) / p[1];
    return x.mean() * normal_below(z + p[1]) - point * normal_below(z);
  }
  if (x.family() == Family::beta) {
    return x.mean() * Eigen::numext::betainc(p[1], p[0] + 1, 1 - point) -
           point * Eigen::numext::betainc(p[1], p[0], 1 - point);
  }
  const double above = (high - point) / (high - low);
  if (x.family() == Family::uniform) return (high - point) * above / 2;
  if (point >= p[1]) return (high - point) * above * ((high - point) / (high - p[1])) / 3;
  return x.mean() - point + (point - low) * (1 - above) * ((point - low) / (p[1] - low)) / 3;
}

RANKWISE_INLINE List<Outcome> outcomes_of(const UncertainValue& x) {
  List<Outcome> outcomes;
  if (x.is_discrete()) {
    for (Index i = 0; i < x.numbers().count(); ++i) outcomes.push_back({x.probability(i), x.numbers()[i]});
    return outcomes;
  }
  constexpr int steps = 2000;
  // In standard deviations. A skewed beta has much of its mean far out.
  const double reach = x.family() == UncertainValue::Family::beta ? 30 : 7;
  const auto [low, high] = x.span(reach);
  if (!(high - low > rounding_tolerance * std::abs(high))) return {{1, x.mean()}};
  const bool is_geometric = x.family() == UncertainValue::Family::lognormal && low > 0;
  double above = 1;
  double point = low;
  for (int k = 1; k <= steps; ++k) {
    const double next =
        is_geometric ? low * std::pow(high / low, share(k, steps)) : std::lerp(low, high, share(k, steps));
    const double beyond = (expected_excess(x, point) - expected_excess(x, next)) / (next - point);
    outcomes.push_back({std::exchange(above, beyond) - beyond, std::exchange(point, next)});
  }
  outcomes.push_back({above, high});
  return outcomes;
}

}  // namespace rankwise::detail
