#pragma once

#include "rankwise/core/types.hpp"

namespace rankwise {

/// How far a sampler's draws can be trusted.
struct [[nodiscard]] Diagnostics {
  double effective_samples = 0;  ///< The least over all coordinates.
  double r_hat = 1;  ///< Gelman and Rubin's ratio, the greatest over all coordinates. Near 1 is good.
};

/// Diagnoses draws stored a row each, where row i belongs to chain i % chains.
Diagnostics diagnose(const Matrix& draws, Index chains);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/diagnostics.ipp"
#endif
