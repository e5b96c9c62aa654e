#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/null_space.hpp"
#include "rankwise/detail/polytope/redundancy.hpp"
#include "rankwise/detail/polytope/rounding.hpp"
#include "rankwise/detail/polytope/walk_axes.hpp"

namespace rankwise::detail {

/// Axes that each trade one coordinate against the roomiest. Such a step meets two bounds where a rounded
/// axis meets them all, so it is cheaper and longer. It serves only a body that is nearly round to begin
/// with.
inline std::optional<RoundedBody> exchange_body(const Polytope& polytope, const AffineHull& hull,
                                                const RoundedBody& round) {
  const Index d = round.dimension();
  Vector widths(round.axes.rows());
  for (Index j = 0; j < widths.size(); ++j) widths[j] = round.axes.row(j).norm();
  Matrix normals = hull.normals;
  const double widest = widths.maxCoeff();
  // Only a preference among pivots: scaling further would change which rows count as independent.
  for (double& width : widths) width = std::max(width, widest / 16);
  for (Index j = 0; j < widths.size(); ++j) normals.col(j) *= widths[j] / widest;
  const Matrix basis = null_space(normals);
  if (basis.cols() != d) return std::nullopt;

  Matrix axes(basis.rows(), d);
  for (Index k = 0; k < d; ++k) axes.col(k) = basis.col(k).cwiseProduct(widths);
  RoundedBody body = body_along(polytope, hull, round.centre, axes);
  // An axis spans about the body's width, so its facets' squared norm is about the sweeps needed to cross
  // that. Measured, the rounded axes win from about d / 8.
  for (Index k = 0; k < d; ++k) {
    if (body.facets.col(k).squaredNorm() > 2 + static_cast<double>(d) / 16) return std::nullopt;
  }
  return body;
}

/// Exchanges pass a surplus only between neighbours in the sweep. In one fixed order it would take d² sweeps
/// to spread, so a sweep goes through two unrelated orders, which make every axis a near neighbour of every
/// other.
inline List<Index> exchange_sweep(Index axes) {
  RandomStream random{0};
  List<Index> order = indices(axes);
  List<Index> sweep;
  for (int pass = 0; pass < 2; ++pass) {
    random.shuffle(order);
    sweep.insert(sweep.end(), order.begin(), order.end());
  }
  return sweep;
}

RANKWISE_INLINE WalkAxes walk_axes(const Polytope& polytope, AffineHull hull) {
  if (has_many_sides(hull)) hull = without_redundant_sides(polytope, std::move(hull));
  RoundedBody round = rounded(polytope, hull);
  const Index d = round.dimension();
  std::optional<RoundedBody> exchange = d < 12 ? std::nullopt : exchange_body(polytope, hull, round);
  if (exchange) return {std::move(*exchange), exchange_sweep(d)};
  return {std::move(round), indices(d)};
}

}  // namespace rankwise::detail
