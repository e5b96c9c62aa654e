#pragma once

#include "rankwise/core/error_model.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise::detail {

/// Claims that may be mistaken, about linear readings of a point.
///
/// A chain under them has further coordinates for the person, which follow the point's own in its block.
struct NoisyReadings {
  enum class Kind {
    gap,       ///< Its reading is above 0.
    zero_gap,  ///< Its reading is 0.
    ratio,     ///< Its reading equals the next, and both are positive.
    rank,      ///< Among the values, so many are above its reading.
  };
  struct Claim {
    Kind kind = Kind::gap;
    Index reading = 0;
    Index statement = 0;
    Index fewest_better = 0;
    Index most_better = 0;
  };
  /// The person's coordinates. Sharpnesses are kept as their logarithms to base 2.
  enum Trait { sharpness, slip_rate, ratio_sharpness, traits };
  /// Kernels take this many readings at once. Readings of 0 fill up the gaps, and the whole, to a multiple.
  static constexpr Index batch = 4;

  ErrorModel model;
  List<Claim> claims;        ///< In the order of their statements.
  List<Claim> other_claims;  ///< Those that are not gaps, again.
  Index gaps = 0;            ///< The gaps' readings come first.
  Index first_value = 0;     ///< If there are claims on ranks, the alternatives' values come last.
  Index values = 0;
  Index coordinates = 0;
  List<float> offsets;
  List<float> columns;  ///< For each coordinate in turn, its coefficient in each reading.

  /// The prior density of the slip rate goes with this power of 1 less that rate.
  double slip_power() const { return model.mean_slip_rate > 0 ? 1 / model.mean_slip_rate - 2 : 0; }
  Index count() const { return offsets.count(); }
  const float* column(Index coordinate) const { return columns.data() + coordinate * count(); }
};

}  // namespace rankwise::detail
