#pragma once

#include "rankwise/core/types.hpp"

namespace rankwise::detail {

/// What counts as 0 in difference · θ. It shrinks with the difference, so near twins are still told apart.
inline double zero_for(const Vector& difference) {
  return rounding_tolerance * difference.lpNorm<Eigen::Infinity>() + 1e-14;
}

}  // namespace rankwise::detail
