#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/criterion.hpp"

// The extent and the ticks of a chart's axis.
namespace rankwise::detail {

/// `reach`, or something wider if it is too narrow to draw.
inline Interval drawable(Interval reach) {
  if (reach.high - reach.low <= 1e-9 * std::abs(reach.high) + 1e-300)
    reach.high += std::max(1.0, std::abs(reach.high) / 10);
  return reach;
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
inline double round_step(double rough) {
  const double power = std::pow(10.0, std::floor(std::log10(rough)));
  return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
}

/// Round numbers within `reach`.
inline List<double> ticks_within(Interval reach, double most_steps, bool whole_numbers = false) {
  const double step =
      std::max(round_step(reach.high / most_steps - reach.low / most_steps), whole_numbers ? 1.0 : 0.0);
  const double first = std::ceil(reach.low / step - 1e-9);
  List<double> ticks;
  for (Index k = 0; (first + static_cast<double>(k) - 1e-9) * step <= reach.high; ++k)
    ticks.push_back((first + static_cast<double>(k)) * step + 0.0);
  return ticks;
}

}  // namespace rankwise::detail
