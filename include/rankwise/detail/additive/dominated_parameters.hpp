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
  model = Polytope::simplex(kept.count()).program();
  for (Index i = 0; i < rows.count(); ++i) {
    rows[i]->terms.clear();
    for (Index k = 0; k < kept.count(); ++k) {
      if (coefficients(i, kept[k]) != 0) rows[i]->terms.push_back({k, coefficients(i, kept[k])});
    }
  }
}

}  // namespace rankwise::detail
