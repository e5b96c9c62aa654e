#pragma once

#include <Eigen/LU>
#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/affine_hull.hpp"
#include "rankwise/detail/polytope/central_path.hpp"
#include "rankwise/detail/polytope/null_space.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/solver.hpp"
#include "rankwise/polytope/affine_hull.hpp"
#include "rankwise/polytope/polytope.hpp"

namespace rankwise {

RANKWISE_INLINE lp::Model AffineHull::program() const {
  lp::Model model;
  for (Index j = 0; j < interior.size(); ++j) model.add_variable(lp::unrestricted);
  for (Index i = 0; i < normals.rows(); ++i)
    model.add_row(lp::terms_of(normals.row(i)), lp::exactly(normals.row(i).dot(interior)));
  return model;
}

}  // namespace rankwise

namespace rankwise::detail {

inline bool varies_along(const lp::Terms& terms, const Matrix& basis) {
  for (Index k = 0; k < basis.cols(); ++k) {
    if (std::abs(along(terms, basis, k)) > tolerance::sum_noise) return true;
  }
  return false;
}

/// The flat of the equalities and the implied rows, through `point`.
inline AffineHull flat_through(Vector point, const Polytope& polytope, const List<bool>& implied) {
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

/// A point with room inside every inequality, if the polytope is a part of the simplex that suits the central
/// path.
inline std::optional<Vector> interior_by_central_path(const Polytope& polytope) {
  const Index coordinates = polytope.coordinates();
  const auto is_one = [](const lp::Term& term) { return term.coefficient == 1; };
  if (polytope.equalities().empty() || polytope.inequalities().count() < coordinates) return std::nullopt;
  const LinearConstraint& sum = polytope.equalities()[0];
  if (sum.value != 1 || sum.terms.count() != coordinates || !std::ranges::all_of(sum.terms, is_one))
    return std::nullopt;
  List<MarginRow> rows;
  for (Index i = 0; i < polytope.inequalities().count(); ++i) {
    const LinearConstraint& row = polytope.inequalities()[i];
    if (i >= coordinates) {
      rows.push_back({&row.terms, -1, -row.value, 1});
    } else if (!row.is_lower_bound() || row.terms[0].variable != i || row.value != 0) {
      return std::nullopt;
    }
  }
  for (Index i = 1; i < polytope.equalities().count(); ++i)
    rows.push_back({&polytope.equalities()[i].terms, 1, polytope.equalities()[i].value, 0, true});
  std::optional<CentralPoint> found = widest_on_simplex(coordinates, rows, Aim::room);
  if (!found || std::min(found->margin, found->x.minCoeff()) <= tolerance::solver_step) return std::nullopt;
  return std::move(found->x);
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
        model.add_lazy_row(std::move(terms), lp::at_most(value), i);
      } else {
        row_of_[i] = model.add_row(std::move(terms), lp::at_most(value));
      }
    }
    model.set_objective(lp::Goal::maximize, {{margin, 1}});
  }

  lp::Result solve(bool known_feasible) { return solver_.solve({.known_feasible = known_feasible}); }

  /// The inequalities that hold the margin down. A tiny dual proves little, so its row waits for another
  /// round.
  List<Index> binding(const lp::Result& widest, const List<bool>& implied) {
    for (const auto& [i, row] : solver_.model().added_lazy_rows()) row_of_[i] = row;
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

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE std::optional<AffineHull> affine_hull(const Polytope& polytope) {
  const List<LinearConstraint>& rows = polytope.inequalities();
  List<bool> implied(rows.count(), false);
  if (std::optional<Vector> inside = detail::interior_by_central_path(polytope))
    return detail::flat_through(std::move(*inside), polytope, implied);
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

RANKWISE_INLINE AffineHull nonempty_affine_hull(const Polytope& polytope) {
  std::optional<AffineHull> hull = affine_hull(polytope);
  if (!hull) detail::refuse("the polytope is empty: no point meets all its rows");
  return std::move(*hull);
}

}  // namespace rankwise
