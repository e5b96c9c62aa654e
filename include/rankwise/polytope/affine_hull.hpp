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
  Matrix normals;     ///< Independent rows that are constant on the hull.
  /// Whether inequalities were found to be tight everywhere. That is only to within rounding, and the flat
  /// may then cut across a sliver and miss its far corners.
  bool has_implied_equalities = false;

  Index dimension() const { return basis.cols(); }

  /// A program with a variable for each coordinate, which keeps to the hull.
  lp::Model program() const {
    lp::Model model;
    for (Index j = 0; j < interior.size(); ++j) model.add_variable(lp::unrestricted);
    for (Index i = 0; i < normals.rows(); ++i)
      model.add_row(lp::terms_of(normals.row(i)), lp::exactly(normals.row(i).dot(interior)));
    return model;
  }
};

namespace detail {

/// How fast a row changes along one column of `basis`.
inline double along(const lp::Terms& terms, const Matrix& basis, Index column) {
  double rate = 0;
  for (const auto& [j, coefficient] : terms) rate += coefficient * basis(j, column);
  return rate;
}

/// A row's coefficients in the coordinates of `basis`.
inline Vector along(const lp::Terms& terms, const Matrix& basis) {
  Vector projected(basis.cols());
  for (Index k = 0; k < basis.cols(); ++k) projected[k] = along(terms, basis, k);
  return projected;
}

inline bool varies_along(const lp::Terms& terms, const Matrix& basis) {
  for (Index k = 0; k < basis.cols(); ++k) {
    if (std::abs(along(terms, basis, k)) > 1e-13) return true;
  }
  return false;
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

/// The flat of the equalities and the implied rows, through `point`.
template <class = void>
AffineHull flat_through(Vector point, const Polytope& polytope, const List<bool>& implied) {
  const List<LinearConstraint>& rows = polytope.inequalities();
  List<const lp::Terms*> equalities;
  for (const LinearConstraint& row : polytope.equalities()) equalities.push_back(&row.terms);
  for (Index i = 0; i < rows.count(); ++i) {
    if (implied[i]) equalities.push_back(&rows[i].terms);
  }
  Matrix normals = Matrix::Zero(equalities.count(), polytope.coordinates());
  for (Index i = 0; i < equalities.count(); ++i) {
    for (const auto& [j, coefficient] : *equalities[i]) normals(i, j) += coefficient;
  }
  AffineHull hull{std::move(point),
                  null_space(normals),
                  {},
                  std::move(normals),
                  equalities.count() > polytope.equalities().count()};
  for (Index i = 0; i < rows.count(); ++i) {
    if (!implied[i] && varies_along(rows[i].terms, hull.basis)) hull.sides.push_back(i);
  }
  return hull;
}

/// Maximises the margin, its last variable, by which some inequalities hold.
class MarginProgram {
 public:
  MarginProgram(const Polytope& polytope, lp::Model equalities, const List<Index>& sides)
      : solver_{std::move(equalities)}, row_of_(polytope.inequalities().count(), -1) {
    lp::Model& model = solver_.model();
    const Index margin = model.add_variable(lp::at_most(1));
    for (const Index i : sides) {
      auto [terms, value] = polytope.inequalities()[i];
      terms.push_back({margin, 1});
      if (polytope.is_tall()) {
        model.add_dormant_row(std::move(terms), lp::at_most(value), i);
      } else {
        row_of_[i] = model.add_row(std::move(terms), lp::at_most(value));
      }
    }
    model.set_objective(lp::Goal::maximize, {{margin, 1}});
  }

  lp::Result solve(bool known_feasible) { return solver_.solve({.known_feasible = known_feasible}); }

  /// The inequalities that hold the margin down. A faint dual proves little, so its row waits for another
  /// round.
  List<Index> binding(const lp::Result& widest, const List<bool>& implied) {
    for (const auto& [i, row] : solver_.model().woken()) row_of_[i] = row;
    const auto dual = [&](Index i) { return implied[i] || row_of_[i] < 0 ? 0 : widest.duals()[row_of_[i]]; };
    List<Index> rows = indices(row_of_.count());
    const double largest = dual(std::ranges::max(rows, {}, dual));
    if (largest <= 0) throw SolverError{"the solver gave no reason why a polytope is flat"};
    std::erase_if(rows, [&](Index i) { return dual(i) < largest / 100; });
    return rows;
  }

  void drop_margin(Index i, const LinearConstraint& row, const Vector& point) {
    solver_.model().set_row(row_of_[i], row.terms, lp::at_most(row.value - std::min(0.0, row.slack(point))));
  }

 private:
  lp::Solver solver_;
  List<Index> row_of_;
};

}  // namespace detail

/// Finds the equalities that the inequalities imply, and a point inside. Nothing if the polytope is empty.
///
/// While the widest margin of all inequalities is 0, the rows with a dual are tight everywhere, and give up
/// theirs.
template <class = void>
std::optional<AffineHull> affine_hull(const Polytope& polytope) {
  const List<LinearConstraint>& rows = polytope.inequalities();
  List<bool> implied(rows.count(), false);
  detail::MarginProgram program{polytope, polytope.equalities_program(), detail::indices(rows.count())};
  for (bool has_point = false;; has_point = true) {
    const lp::Result widest = program.solve(has_point);
    if (!widest.solved_or_infeasible("whether a polytope is empty") ||
        (!has_point && widest.objective() < -rounding_tolerance))
      return std::nullopt;
    const Vector point = widest.values().head(polytope.coordinates());
    if (widest.objective() > rounding_tolerance) return detail::flat_through(point, polytope, implied);
    for (const Index i : program.binding(widest, implied)) {
      implied[i] = true;
      program.drop_margin(i, rows[i], point);
    }
    if (!polytope.is_tall()) continue;
    // Thousands of rows may be tight on the flat found so far. They all go at once, not a few in each round.
    const AffineHull flat = detail::flat_through(point, polytope, implied);
    program = {polytope, flat.program(), flat.sides};
  }
}

/// The same, for callers to whom an empty polytope is bad input.
template <class = void>
AffineHull nonempty_affine_hull(const Polytope& polytope) {
  std::optional<AffineHull> hull = affine_hull(polytope);
  if (!hull) detail::refuse("the polytope is empty: no point meets all its rows");
  return std::move(*hull);
}

}  // namespace rankwise
