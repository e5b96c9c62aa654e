#pragma once

#include "rankwise/detail/lane_block.hpp"

namespace rankwise::detail {

/// Chains advance in this many groups of `lanes`, whatever the number of threads.
inline constexpr Index chain_groups = 8;
inline constexpr Index chain_count = chain_groups * lanes;

/// A stream of points from some distribution. Each lane of each group is independent of all the others, so
/// the spread between lanes gives the error of a mean, however the draws within one lane depend on each
/// other.
class Walk {
 public:
  virtual ~Walk() = default;

  /// Picks the thinning, given what else a draw costs, and returns what the walk then spends on each draw.
  /// Costs come from a fixed model, never from a clock: choices made from them must be repeatable.
  virtual double plan(double other_nanoseconds) = 0;
  /// Writes the draws numbered from `first`, and returns those that count. Threads may draw for different
  /// groups at once.
  virtual LaneMask draw(Index group, Index first, Block& points) = 0;
};

}  // namespace rankwise::detail
