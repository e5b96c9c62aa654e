#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/criterion.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::zoning {

/// A box of weights on a grid of steps from 0 to 1. Side 2j is criterion j's lower limit, and side 2j + 1 its
/// upper one.
struct WeightGrid {
  Index steps = 1;
  List<Index> moved;  ///< How many steps each side is in from its end. 0 leaves it open.

  bool operator==(const WeightGrid&) const = default;

  Interval range(Index j) const {
    return {moved[2 * j] == 0 ? -infinity : share(moved[2 * j], steps),
            moved[2 * j + 1] == 0 ? infinity : share(steps - moved[2 * j + 1], steps)};
  }

  /// The most steps that a side can move in and still hold a weight.
  Index room(Index side, double weight) const {
    const double distance = side % 2 == 0 ? weight : 1 - weight;
    return std::max<Index>(
        0, static_cast<Index>(std::floor(distance * static_cast<double>(steps) + tolerance::clear_gap)));
  }

  bool holds(const Matrix& weights, Index draw) const {
    for (Index side = 0; side < moved.count(); ++side) {
      if (moved[side] > 0 && room(side, weights(draw, side / 2)) < moved[side]) return false;
    }
    return true;
  }
};

}  // namespace rankwise::detail::zoning
