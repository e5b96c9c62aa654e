#pragma once

#include <memory>

#include "rankwise/detail/lp/glpk_backend.hpp"

namespace rankwise::detail::solving {

/// The one place that names the back end of this build.
inline std::unique_ptr<Backend> make_backend() { return std::make_unique<glpk::GlpkBackend>(); }

}  // namespace rankwise::detail::solving
