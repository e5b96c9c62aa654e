#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/lp/model.hpp"

// The back ends' tolerances are absolute, so rows and objectives reach them with their largest entry between
// 1 and 2. Scales are powers of two, which round nothing.
namespace rankwise::detail::solving {

inline double scale_of(const lp::Terms& terms) {
  constexpr int greatest_exponent = 1000;  // The scale itself must stay finite.
  const double largest = lp::largest_coefficient(terms);
  return largest > 0 ? std::ldexp(1.0, std::min(-std::ilogb(largest), greatest_exponent)) : 1;
}

/// Larger where that lifts a cost of 1 beside 1e12 above the tolerance.
inline double objective_scale_of(const lp::Terms& costs) {
  constexpr double lift = 256;  // GLPK leaves costs up to 1000 unscaled.
  constexpr double tiny_cost = 1e-6;
  constexpr double negligible_cost = 1e-13;
  const double scale = scale_of(costs);
  const auto needs_lift = [&](const lp::Term& term) {
    const double size = std::abs(term.coefficient * scale);
    return size > negligible_cost && size < tiny_cost;
  };
  return std::ranges::any_of(costs, needs_lift) ? scale * lift : scale;
}

/// Scaling may overflow a bound. One that can never be met stops at `out_of_reach`, and so still says so.
inline lp::Bounds scaled_bounds(lp::Bounds bounds, double scale, double out_of_reach) {
  return {std::min(bounds.lower * scale, out_of_reach), std::max(bounds.upper * scale, -out_of_reach)};
}

/// Such an entry of a scaled row changes no sum, yet it can wreck a pivot.
inline bool is_lost_in_rounding(double scaled_coefficient) { return std::abs(scaled_coefficient) < 1e-15; }

}  // namespace rankwise::detail::solving
