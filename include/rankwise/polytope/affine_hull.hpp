#pragma once

#include <optional>

#include "rankwise/polytope/polytope.hpp"

namespace rankwise {

/// The smallest flat that holds a polytope: every point of it is `interior + basis × y`.
struct AffineHull {
  Vector interior;    ///< Strictly inside every side.
  Matrix basis;       ///< A column for each dimension.
  List<Index> sides;  ///< The inequalities that vary on the hull. The others are constant on it.
  Matrix normals;     ///< Independent rows that are constant on the hull.
  /// Whether inequalities were found to be tight everywhere. That is only to within rounding, and the flat
  /// may then cut across a sliver and miss its far corners.
  bool has_implied_equalities = false;

  Index dimension() const { return basis.cols(); }

  /// A program with a variable for each coordinate, which keeps to the hull.
  lp::Model program() const;
};

/// Finds the equalities that the inequalities imply, and a point inside. Nothing if the polytope is empty.
///
/// While the widest margin of all inequalities is 0, the rows with a dual are tight everywhere, and give up
/// theirs.
std::optional<AffineHull> affine_hull(const Polytope& polytope);

/// The same, for callers to whom an empty polytope is bad input.
AffineHull nonempty_affine_hull(const Polytope& polytope);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/affine_hull.ipp"
#endif
