#pragma once

#include "rankwise/detail/additive/row_selection.hpp"

namespace rankwise::detail {

/// For θ on the simplex: fixes at 0 each parameter that serves no row better than a neighbour does, since its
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
  List<bool> dropped(coefficients.cols(), false);
  List<Index> kept;
  for (Index k = 0; k < coefficients.cols(); ++k) {
    while (!kept.empty() && dominates(k, kept.back())) {
      dropped[kept.back()] = true;
      kept.pop_back();
    }
    dropped[k] = !kept.empty() && dominates(kept.back(), k);
    if (!dropped[k]) kept.push_back(k);
  }
  for (Index k = 0; k < dropped.count(); ++k) {
    if (dropped[k]) model.set_variable_bounds(k, lp::exactly(0));
  }
}

}  // namespace rankwise::detail
