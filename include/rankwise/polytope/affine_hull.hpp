#pragma once

#include <Eigen/LU>
#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/lp/solver.hpp"
#include "rankwise/polytope/polytope.hpp"

// Functions that reach an Eigen decomposition are templates with a dummy parameter, here and in their
// callers. A file that never calls them then does not pay seconds of compile time for it.
namespace rankwise {

/// The smallest flat that holds a polytope: every point of it is `interior + basis × y`.
struct AffineHull {
  Vector interior;    ///< Strictly inside every side.
  Matrix basis;       ///< A column for each dimension.
  List<Index> sides;  ///< The inequalities that vary on the hull. The others are constant on it.
  Matrix
      normals;  ///< Independent rows, from the stated and implied equalities, that are constant on the hull.

  Index dimension() const { return basis.cols(); }
};

namespace detail {

/// A row's coefficients in the coordinates of `basis`.
inline Vector along(const lp::Terms& terms, const Matrix& basis) {
  Vector projected(basis.cols());
  for (Index k = 0; k < basis.cols(); ++k) {
    projected[k] = 0;
    for (const auto& [j, coefficient] : terms) projected[k] += coefficient * basis(j, k);
  }
  return projected;
}

/// Each column moves one free coordinate by 1, and the pivots with it. Unlike an orthogonal basis, that keeps
/// bounds sparse. Coordinates with the largest entries become the pivots. Dependent rows are removed.
template <class = void>
Matrix null_space(Matrix& rows) {
  if (rows.rows() == 0) return Matrix::Identity(rows.cols(), rows.cols());
  Eigen::FullPivLU<Matrix> lu{rows};
  lu.setThreshold(rounding_tolerance);
  rows = Matrix{Matrix{lu.permutationP() * rows}.topRows(lu.rank())};
  return lu.dimensionOfKernel() == 0 ? Matrix(rows.cols(), 0) : Matrix{lu.kernel()};
}

/// Maximises the margin by which all inequalities hold. While that is 0, the rows with a dual are tight
/// everywhere: they are marked in `implied` and give up their margin.
inline std::optional<Vector> relative_interior(const Polytope& polytope, List<bool>& implied) {
  lp::Solver solver{polytope.equalities_program()};
  lp::Model& model = solver.model();
  const List<LinearConstraint>& rows = polytope.inequalities();
  const Index first_row = model.rows().count();
  const Index margin = model.add_variable(lp::at_most(1));
  for (auto [terms, value] : rows) {
    terms.push_back({margin, 1});
    model.add_row(std::move(terms), lp::at_most(value));
  }
  model.set_objective(lp::Goal::maximize, {{margin, 1}});
  while (true) {
    const lp::Result widest = solver.solve();
    if (!widest.solved_or_infeasible("whether a polytope is empty")) return std::nullopt;
    if (widest.objective() < -rounding_tolerance) return std::nullopt;
    Vector point = widest.values().head(polytope.coordinates());
    if (widest.objective() > rounding_tolerance) return point;
    const auto dual = [&](Index i) { return implied[i] ? 0 : widest.duals()[first_row + i]; };
    double largest = 0;
    for (Index i = 0; i < rows.count(); ++i) largest = std::max(largest, dual(i));
    if (largest <= 0) throw SolverError{"the solver gave no reason why a polytope is flat"};
    for (Index i = 0; i < rows.count(); ++i) {
      if (dual(i) < largest / 100) continue;  // A faint dual proves little. Its row gets another round.
      implied[i] = true;
      model.set_row(first_row + i, rows[i].terms,
                    lp::at_most(rows[i].value - std::min(0.0, rows[i].slack(point))));
    }
  }
}

}  // namespace detail

/// Finds the equalities that the inequalities imply, and a point inside. Nothing if the polytope is empty.
template <class = void>
std::optional<AffineHull> affine_hull(const Polytope& polytope) {
  const List<LinearConstraint>& rows = polytope.inequalities();
  List<bool> implied(rows.count(), false);
  std::optional<Vector> interior = detail::relative_interior(polytope, implied);
  if (!interior) return std::nullopt;

  List<const lp::Terms*> equalities;
  for (const LinearConstraint& row : polytope.equalities()) equalities.push_back(&row.terms);
  for (Index i = 0; i < rows.count(); ++i) {
    if (implied[i]) equalities.push_back(&rows[i].terms);
  }
  Matrix normals = Matrix::Zero(equalities.count(), polytope.coordinates());
  for (Index i = 0; i < equalities.count(); ++i) {
    for (const auto& [j, coefficient] : *equalities[i]) normals(i, j) += coefficient;
  }
  AffineHull hull{std::move(*interior), detail::null_space(normals), {}, std::move(normals)};
  for (Index i = 0; i < rows.count() && hull.dimension() > 0; ++i) {
    if (!implied[i] && detail::along(rows[i].terms, hull.basis).norm() > 1e-13) hull.sides.push_back(i);
  }
  return hull;
}

/// The same, for callers to whom an empty polytope is bad input.
template <class = void>
AffineHull nonempty_affine_hull(const Polytope& polytope) {
  std::optional<AffineHull> hull = affine_hull(polytope);
  if (!hull) detail::refuse("the polytope is empty: no point meets all its rows");
  return std::move(*hull);
}

}  // namespace rankwise
