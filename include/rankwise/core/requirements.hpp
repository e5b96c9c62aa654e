#pragma once

#include <string>

#include "rankwise/core/table.hpp"

// Knock-outs: conditions that a row must meet to be ranked at all.
//
//     const Table admitted = requiring(bids, {"delivery <= 30", "safety >= fair"});
//     for (const auto& [bid, reason] : admitted.excluded()) print(bid, reason);
//
// A requirement is a column's name, one of < <= = != >= >, and a number, a level or a text. Levels compare by
// their order, and other text only by = and !=, in any letter case. An uncertain cell must meet it with every
// value that it can take, or with none. If it could go either way, or is a gap, the table is refused, unless
// another requirement excludes the row anyway.
namespace rankwise {

/// A column that is not a criterion, such as whether a bidder is certified.
struct Fact {
  std::string name;
  /// One for each row.
  Labels cells;
  /// The number that each cell holds, or `missing_value`. If this is empty, cells are read with a decimal
  /// point.
  List<double> numbers = {};
};

/// The table without the rows that fail a requirement, and with the scales of the others. Throws if a
/// requirement cannot be read or decided, or if no row is left.
Table requiring(const Table& table, const Labels& requirements, const List<Fact>& facts = {});

/// The rows that fail, for cells that are not yet a Table and need not lie within their ranges. Pass them on
/// as TableOptions::excluded. With `gaps_fail`, a gap fails a requirement. It throws as requiring() does.
List<Exclusion> knock_out(const Labels& requirements, const List<Criterion>& criteria,
                          const Labels& alternatives, const Matrix& values,
                          const UncertainCells& uncertain = {}, const List<Fact>& facts = {},
                          bool gaps_fail = false);

/// The column that each requirement names. Throws if one cannot be read.
Labels required_columns(const Labels& requirements);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/requirements.ipp"
#endif
