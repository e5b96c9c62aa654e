#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unsupported/Eigen/SpecialFunctions>

#include "rankwise/core/cell.hpp"

// A piecewise linear function is a sum of ramps, so its expectation needs only the expected excess over a
// point.
namespace rankwise::detail {

inline double normal_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// E[max(X − point, 0)].
inline double expected_excess(const UncertainValue& x, double point) {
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
  const auto [low, high] = x.span(1e300);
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

/// A discrete value's outcomes. A continuous one is spread over 2,000 points with the same expected excess at
/// each.
inline List<Outcome> outcomes_of(const UncertainValue& x) {
  List<Outcome> outcomes;
  if (x.is_discrete()) {
    for (Index i = 0; i < x.numbers().count(); ++i) outcomes.push_back({x.probability(i), x.numbers()[i]});
    return outcomes;
  }
  constexpr int steps = 2000;
  const auto [low, high] = x.span(x.family() == UncertainValue::Family::beta ? 30 : 7);
  if (!(high - low > 1e-9 * std::abs(high))) return {{1, x.mean()}};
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
