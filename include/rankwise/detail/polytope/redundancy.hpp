#pragma once

#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise {

/// The hull without the sides that the others imply. The frame and each coordinate's tightest lower bound
/// stay.
///
/// This is Clarkson's method: each side is tested against only those kept so far. If a point beyond it turns
/// up, the first side met on the way there from the interior is a facet. So the programs stay small.
AffineHull without_redundant_sides(const Polytope& polytope, AffineHull hull);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/redundancy.ipp"
#endif
