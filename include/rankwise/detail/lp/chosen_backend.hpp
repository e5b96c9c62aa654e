#pragma once

#include <memory>

#ifdef RANKWISE_SOLVER_HIGHS
#include "rankwise/detail/lp/highs_backend.hpp"
#else
#include "rankwise/detail/lp/glpk_backend.hpp"
#endif

namespace rankwise::detail::solving {

/// The one place that names the back end of this build.
inline std::unique_ptr<Backend> make_backend() {
#ifdef RANKWISE_SOLVER_HIGHS
  return std::make_unique<highs::HighsBackend>();
#else
  return std::make_unique<glpk::GlpkBackend>();
#endif
}

}  // namespace rankwise::detail::solving
