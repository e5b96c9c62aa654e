#pragma once

#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise::detail {

/// Redundant sides slow each step of a walk and skew the rounding, but finding them takes a program each,
/// which pays only where they are likely to be many.
inline bool has_many_sides(const AffineHull& hull) { return hull.sides.count() > 4 * hull.dimension() + 16; }

/// The hull without the sides that the others imply. The frame and each coordinate's tightest lower bound
/// stay.
///
/// This is Clarkson's method: each side is tested against only those kept so far. If a point beyond it turns
/// up, the first side met on the way there from the interior is a facet. So the programs stay small.
AffineHull without_redundant_sides(const Polytope& polytope, AffineHull hull);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/redundancy.ipp"
#endif
