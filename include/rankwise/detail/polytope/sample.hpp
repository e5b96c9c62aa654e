#pragma once

#include "rankwise/core/limits.hpp"

namespace rankwise::detail {

inline void require_sample_count(Index samples) {
  if (samples < 1) refuse("the number of samples must be at least 1, not ", samples);
  limits::require(samples, limits::samples, "samples");
}

}  // namespace rankwise::detail
