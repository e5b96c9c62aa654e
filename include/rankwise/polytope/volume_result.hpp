#pragma once

#include <cstdint>

#include "rankwise/core/control.hpp"
#include "rankwise/core/prior.hpp"

namespace rankwise {

/// The share of a whole that a part takes up, and its error.
struct [[nodiscard]] VolumeShare {
  double share = 0;
  /// The 95% half-width of the share's logarithm: 0.02 is about 2% either way. It is 0 for an exact share,
  /// and infinite if the run stopped before it reached the part; `share` is then that of a set around it.
  double relative_error = 0;
  double low = 0;  ///< The 95% interval.
  double high = 0;
  /// The part has fewer dimensions than the whole, or is empty, so its share is exactly 0.
  bool flat = false;
  Index dimension = 0;  ///< Of the part; -1 if it is empty.
  Index whole_dimension = 0;
  Index sets = 0;  ///< The nested sets that were sampled.
  Index samples = 0;
  std::uint64_t seed = 0;
  Stopped stopped = Stopped::no;
  Prior prior = Prior::uniform;  ///< The share is the part's probability under it.
};

}  // namespace rankwise
