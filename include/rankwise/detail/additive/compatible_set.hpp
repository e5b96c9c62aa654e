#pragma once

#include "rankwise/core/types.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// What counts as 0 in difference · θ. It shrinks with the difference, so near twins are still told apart.
inline double zero_for(const Vector& difference) {
  return rounding_tolerance * difference.lpNorm<Eigen::Infinity>() + tolerance::noise;
}

}  // namespace rankwise::detail
