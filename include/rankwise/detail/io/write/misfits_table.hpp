#pragma once

#include "rankwise/additive/uta_result.hpp"
#include "rankwise/detail/core/statements.hpp"
#include "rankwise/io/labelled_table.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// The comparisons that a fit does not restore, for its text and its report.
inline io::LabelledTable misfits_for_people(const Fit& fit) {
  io::LabelledTable rows{"", {"Statement", "Comparison", "Difference in value"}};
  for (const auto& [statement, pair, gap] : fit.misfits)
    rows.add({statement + 1, concat(pair.left, symbol_of(pair.sense, " ~ "), pair.right), gap});
  return rows.align("rl");
}

/// What a reader must know so as not to misread a fit's errors and ranges.
inline Labels notes_on(const Fit& fit) {
  Labels notes{"This is one function. 'rankwise analyze' weighs all that fit, and may name another winner."};
  if (fit.method == UtaMethod::pairs)
    notes.emplace_back(
        "Each comparison counts as one vote, with an error of its own, so they may run in a cycle.");
  if (fit.greatest_useful_delta) {
    notes.push_back(
        concat("The ranking is too long for this delta, which distorts the fit. Give --delta well below ",
               io::brief(*fit.greatest_useful_delta, 2), '.'));
  }
  if (fit.is_only_optimum) {
    notes.emplace_back(
        "No other function is within the tolerance, so there are no ranges. That does not make this one "
        "precise: --tolerance shows those that fit nearly as well.");
  }
  if (fit.total_error > rounding_tolerance) {
    notes.emplace_back(
        "The fit does not say how sure the weights are. For that, run 'rankwise analyze' with errors = "
        "\"estimated\".");
  }
  return notes;
}

}  // namespace rankwise::detail
