#pragma once

#include "rankwise/core/types.hpp"

namespace rankwise::detail::solving {

/// How far a solution may miss a row or bound, relative to the size of each.
inline constexpr double feasibility_tolerance = 2 * rounding_tolerance;
/// How far a proved optimum may lie from its bound, relative to the objective's size.
inline constexpr double optimality_tolerance = 5 * feasibility_tolerance;
/// What a back end is asked for first, so that its answer passes the checks with room to spare.
inline constexpr double tight_tolerance = rounding_tolerance / 10;
/// What back ends work to by default, and in the nodes of branch and bound.
inline constexpr double node_tolerance = 1e-7;
/// The rounding error of a long sum, relative to the magnitudes of its terms.
inline constexpr double summation_tolerance = 1e-13;

}  // namespace rankwise::detail::solving
