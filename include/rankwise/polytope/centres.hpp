#pragma once

#include "rankwise/polytope/polytope.hpp"

// Three points are called a centre, and they differ. The third, the centroid, is the mean of uniform samples.
namespace rankwise {

/// The point that maximises the product of the distances to the facets and lower bounds. It is unique, and
/// does not move when rows are reordered, repeated or rescaled.
Vector analytic_centre(const Polytope& polytope);

struct [[nodiscard]] Ball {
  Vector centre;
  double radius = 0;
};

/// A largest ball inside the polytope, within its affine hull. Its centre is the Chebyshev centre.
Ball chebyshev_ball(const Polytope& polytope);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/centres.ipp"
#endif
