#pragma once

#include "rankwise/core/types.hpp"

namespace rankwise::detail {

/// Each column moves one free coordinate by 1, and the pivots with it. Unlike an orthogonal basis, that keeps
/// bounds sparse. Coordinates with the largest entries become the pivots. Dependent rows are removed.
Matrix null_space(Matrix& rows);

/// Removes the dependent rows alone.
void keep_independent_rows(Matrix& rows);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/null_space.ipp"
#endif
