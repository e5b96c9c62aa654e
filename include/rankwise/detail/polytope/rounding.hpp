#pragma once

#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise::detail {

/// A polytope in coordinates where it is about as wide in every direction, however thin it really is.
/// Its points are `centre + axes × y` for all y with `facets × y <= 1`, which include the unit ball.
struct RoundedBody {
  Vector centre;  ///< The analytic centre, which maximises the product of the distances to the sides.
  Matrix axes;
  Matrix facets;

  Index dimension() const { return axes.cols(); }
};

[[noreturn]] inline void refuse_unbounded() { refuse("the polytope is unbounded"); }

/// The step that maximises Σ log(1 − step × rate), by bisection on its derivative.
double best_barrier_step(const Vector& rates);

/// The hull's sides, in the coordinates of `axes` around `centre`.
RoundedBody body_along(const Polytope& polytope, const AffineHull& hull, const Vector& centre,
                       const Matrix& axes);

/// Walks to the analytic centre by Newton's method, to within `accuracy` of the body's own width.
/// Each step first moves to coordinates in which the Hessian is the identity. That is the rounding, and it
/// also keeps the next Hessian well conditioned. All factors are triangular, so the facets keep their zeros.
RoundedBody rounded(const Polytope& polytope, const AffineHull& hull, double accuracy = 0.1);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/rounding.ipp"
#endif
