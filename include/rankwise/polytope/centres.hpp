#pragma once

#include <utility>

#include "rankwise/polytope/redundancy.hpp"
#include "rankwise/polytope/rounding.hpp"

// Three points are called a centre, and they differ. The third, the centroid, is the mean of uniform samples.
namespace rankwise {

/// The point that maximises the product of the distances to the facets and lower bounds. It is unique, and
/// does not move when rows are reordered, repeated or rescaled.
template <class = void>
Vector analytic_centre(const Polytope& polytope) {
  return rounded(polytope, without_redundant_sides(polytope, nonempty_affine_hull(polytope)), 1e-11).centre;
}

struct Ball {
  Vector centre;
  double radius = 0;
};

/// A largest ball inside the polytope, within its affine hull. Its centre is the Chebyshev centre.
template <class = void>
Ball chebyshev_ball(const Polytope& polytope) {
  const AffineHull hull = nonempty_affine_hull(polytope);
  if (hull.dimension() == 0) return {hull.interior, 0};
  Matrix gram = Matrix::Zero(hull.dimension(), hull.dimension());
  gram.selfadjointView<Eigen::Lower>().rankUpdate(hull.basis.transpose());
  Matrix orthonormal = hull.basis;
  Eigen::LLT<Matrix>{gram}.matrixU().solveInPlace<Eigen::OnTheRight>(orthonormal);

  lp::Model model;
  for (Index k = 0; k < hull.dimension(); ++k) model.add_variable(lp::unrestricted);
  const Index radius = model.add_variable(lp::at_least(0));
  for (const Index i : hull.sides) {
    const LinearConstraint& side = polytope.inequalities()[i];
    const Vector normal = detail::along(side.terms, orthonormal);
    lp::Terms terms = lp::terms_of(normal);
    terms.push_back({radius, normal.norm()});
    model.add_row(std::move(terms), lp::at_most(side.slack(hull.interior)));
  }
  model.set_objective(lp::Goal::maximize, {{radius, 1}});
  lp::Result result = lp::solve(std::move(model));
  if (result.status() == lp::Status::unbounded) detail::refuse_unbounded();
  const Vector best = std::move(result).expect_optimal("the Chebyshev centre").values();
  return {hull.interior + orthonormal * Vector{best.head(radius)}, best[radius]};
}

}  // namespace rankwise
