#pragma once

#include <string>

#include "rankwise/core/table.hpp"

// Several judges score the same alternatives, and the table is their mean.
//
//     const List<Judge> judges{{"Ines", {"Alba", "Brio"}, scores_of_ines}, {"Jon", {"Alba", "Brio"},
//     scores_of_jon}}; const Analysis found = analyze({mean_table(criteria, judges), Linear{}}, {.judges =
//     judges});
namespace rankwise {

/// One judge's cells, as a Table takes them: a row for each of `alternatives`, and a column for each
/// criterion.
struct Judge {
  std::string name;
  Labels alternatives;
  Matrix values;
  UncertainCells uncertain = {};
};

/// The mean of each cell, in the first judge's order of rows.
///
/// Different levels become a lottery with an equal share for each judge, so that their values are averaged
/// and not their positions. So do lotteries. Intervals, and normal or triangular cells, are averaged
/// parameter by parameter. A cell that every judge left empty stays a gap.
///
/// Throws, naming the judge and the alternative, if a judge skipped a row or a cell that another scored,
/// scored a row twice or outside its range, or if cells have no mean.
Judge mean_of(const List<Criterion>& criteria, const List<Judge>& judges);

/// The table of those means.
Table mean_table(List<Criterion> criteria, const List<Judge>& judges, TableOptions options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/judges.ipp"
#endif
