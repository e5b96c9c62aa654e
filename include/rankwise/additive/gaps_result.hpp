#pragma once

#include <string>

#include "rankwise/core/control.hpp"
#include "rankwise/core/criterion.hpp"

namespace rankwise {

/// What hangs on one missing cell. Each interval runs from the cell's worst value to its best.
struct GapPriority {
  std::string alternative;
  std::string criterion;
  /// The probability that the alternative is first, over the weights and all other uncertain cells.
  Interval first = {};
  /// Its value and its rank under the given function, with all other cells at their expected values.
  Interval value = {};
  int worst_rank = 1;
  int best_rank = 1;
};

/// What gap_priorities() found.
struct [[nodiscard]] GapPriorities {
  /// The gap that matters most comes first: by how far it moves the probability of the first place, then the
  /// rank, and then the value.
  List<GapPriority> gaps;
  Index samples = 0;
  Stopped stopped = Stopped::no;

  /// Restores that order.
  void sort();
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/gaps_result.ipp"
#endif
