#pragma once

#include "rankwise/detail/polytope/rounding.hpp"

namespace rankwise::detail {

/// A body, and the order in which a sweep steps along its axes.
struct WalkAxes {
  RoundedBody body;
  List<Index> sweep;
};

/// The coordinates in which to walk a polytope.
WalkAxes walk_axes(const Polytope& polytope, AffineHull hull);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/walk_axes.ipp"
#endif
