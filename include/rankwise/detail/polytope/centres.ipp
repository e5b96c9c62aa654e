#pragma once

#include <Eigen/Cholesky>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/affine_hull.hpp"
#include "rankwise/detail/polytope/redundancy.hpp"
#include "rankwise/detail/polytope/rounding.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/polytope/centres.hpp"

namespace rankwise {

RANKWISE_INLINE Vector analytic_centre(const Polytope& polytope) {
  return detail::rounded(polytope, detail::without_redundant_sides(polytope, nonempty_affine_hull(polytope)),
                         detail::tolerance::drift)
      .centre;
}

RANKWISE_INLINE Ball chebyshev_ball(const Polytope& polytope) {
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
