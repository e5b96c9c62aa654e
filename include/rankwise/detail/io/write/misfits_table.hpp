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

}  // namespace rankwise::detail
