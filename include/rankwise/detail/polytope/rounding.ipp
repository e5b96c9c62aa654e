#pragma once

#include <Eigen/Cholesky>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/affine_hull.hpp"
#include "rankwise/detail/polytope/rounding.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise::detail {

RANKWISE_INLINE double best_barrier_step(const Vector& rates) {
  const double fastest = rates.maxCoeff();
  if (!(fastest > 0)) refuse_unbounded();
  double low = 0;
  double high = 1 / fastest;
  for (int halving = 0; halving < 12; ++halving) {
    const double step = (low + high) / 2;
    double slope = 0;
    for (Index i = 0; i < rates.size(); ++i) slope += rates[i] / (1 - step * rates[i]);
    (slope < 0 ? low : high) = step;
  }
  return (low + high) / 2;
}

RANKWISE_INLINE RoundedBody body_along(const Polytope& polytope, const AffineHull& hull, const Vector& centre,
                                       const Matrix& axes) {
  RoundedBody body{centre, axes, Matrix(hull.sides.count(), axes.cols())};
  for (Index i = 0; i < hull.sides.count(); ++i) {
    const LinearConstraint& side = polytope.inequalities()[hull.sides[i]];
    body.facets.row(i) = along(side.terms, axes) / side.slack(centre);
  }
  return body;
}

RANKWISE_INLINE RoundedBody rounded(const Polytope& polytope, const AffineHull& hull, double accuracy) {
  const Index d = hull.dimension();
  RoundedBody body = body_along(polytope, hull, hull.interior, hull.basis);
  if (d == 0) return body;
  if (hull.sides.count() <= d) refuse_unbounded();
  for (int iteration = 0; iteration < 500; ++iteration) {
    Matrix hessian = Matrix::Zero(d, d);
    hessian.selfadjointView<Eigen::Lower>().rankUpdate(body.facets.transpose());
    hessian.diagonal() *= 1 + tolerance::tie;  // A needle's first Hessian is singular in double precision.
    const Eigen::LLT<Matrix> factor{hessian};
    if (factor.info() != Eigen::Success) refuse_unbounded();
    factor.matrixU().solveInPlace<Eigen::OnTheRight>(body.facets);
    factor.matrixU().solveInPlace<Eigen::OnTheRight>(body.axes);
    if (!(body.axes.norm() < 1e14 * (1 + hull.interior.norm()))) refuse_unbounded();

    const Vector newton = -body.facets.colwise().sum().transpose();
    const double decrement = newton.norm();
    const bool is_round = body.facets.squaredNorm() > static_cast<double>(d) - 1e-3;
    if (decrement < accuracy && is_round) return body;
    const Vector rates = body.facets * newton;
    const double step = decrement < 0.25 ? 1 : best_barrier_step(rates);
    body.centre += body.axes * Vector{step * newton};
    body.facets.array().colwise() /= 1 - step * rates.array();
  }
  throw SolverError{"the search for a polytope's centre did not converge"};
}

}  // namespace rankwise::detail
