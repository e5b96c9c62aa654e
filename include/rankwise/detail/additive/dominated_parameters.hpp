#pragma once

#include "rankwise/detail/additive/row_selection.hpp"

namespace rankwise::detail {

/// For θ on the simplex: leaves out each parameter that serves no row better than a neighbour does, since its
/// weight can move there. Under the general model, little more than the values in the statements is left.
inline void drop_dominated_parameters(SelectionProblem& selection) {
  lp::Model& model = selection.region.base;
  List<PreferenceRow*> rows;
  for (PreferenceRow& row : selection.region.rows) rows.push_back(&row);
  for (SelectionProblem::Option& option : selection.options) {
    for (PreferenceRow& row : option.rows) rows.push_back(&row);
  }
  Matrix coefficients = Matrix::Zero(rows.count(), model.variables().count());
  for (Index i = 0; i < rows.count(); ++i) {
    for (const auto& [k, coefficient] : rows[i]->terms) coefficients(i, k) = coefficient;
  }
  const auto dominates = [&](Index one, Index other) {
    for (Index i = 0; i < rows.count(); ++i) {
      const double gain = coefficients(i, one) - coefficients(i, other);
      if (gain < 0 || (gain > 0 && rows[i]->sense == Sense::equal)) return false;
    }
    return true;
  };
  List<Index> kept;
  for (Index k = 0; k < coefficients.cols(); ++k) {
    while (!kept.empty() && dominates(k, kept.back())) kept.pop_back();
    if (kept.empty() || !dominates(kept.back(), k)) kept.push_back(k);
  }
  if (kept.count() == coefficients.cols()) return;
  // One variable at 0 stands for the others, so that each row keeps the scale that its tolerance goes by.
  model = Polytope::simplex(kept.count() + 1).program();
  model.set_variable_bounds(kept.count(), lp::exactly(0));
  for (Index i = 0; i < rows.count(); ++i) {
    const double scale = rows[i]->scale();
    rows[i]->terms.clear();
    for (Index k = 0; k < kept.count(); ++k) {
      if (coefficients(i, kept[k]) != 0) rows[i]->terms.push_back({k, coefficients(i, kept[k])});
    }
    if (lp::largest_coefficient(rows[i]->terms) < scale) rows[i]->terms.push_back({kept.count(), scale});
  }
}

}  // namespace rankwise::detail
