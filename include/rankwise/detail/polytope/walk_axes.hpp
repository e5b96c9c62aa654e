#pragma once

#include <optional>

#include "rankwise/detail/polytope/rounding.hpp"

namespace rankwise {

/// A body, and the order in which a sweep steps along its axes.
struct WalkAxes {
  RoundedBody body;
  List<Index> sweep;
};

}  // namespace rankwise

namespace rankwise::detail {

/// Axes that each trade one coordinate against the roomiest. Such a step meets two bounds where a rounded
/// axis meets them all, so it is cheaper and longer. It serves only a body that is nearly round to begin
/// with.
std::optional<RoundedBody> exchange_body(const Polytope& polytope, const AffineHull& hull,
                                         const RoundedBody& round);

/// Exchanges pass a surplus only between neighbours in the sweep. In one fixed order it would take d² sweeps
/// to spread, so a sweep goes through two unrelated orders, which make every axis a near neighbour of every
/// other.
List<Index> exchange_sweep(Index axes);

}  // namespace rankwise::detail

namespace rankwise {

/// The coordinates in which to walk a polytope. Redundant sides slow each step and skew the rounding, but
/// finding them takes a program each, which pays only where they are likely to be many.
WalkAxes walk_axes(const Polytope& polytope, AffineHull hull);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/walk_axes.ipp"
#endif
