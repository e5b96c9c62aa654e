#pragma once

#include <cmath>
#include <numbers>

#include "rankwise/core/cell.hpp"

// A piecewise linear function is a sum of ramps, so its expectation needs only the expected excess over a
// point.
namespace rankwise::detail {

inline double normal_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// E[max(X − point, 0)].
double expected_excess(const UncertainValue& x, double point);

/// A discrete value's outcomes. A continuous one is spread over 2,000 points with the same expected excess at
/// each.
List<Outcome> outcomes_of(const UncertainValue& x);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/expectation.ipp"
#endif
