#pragma once

#include <optional>
#include <string_view>

#include "rankwise/core/types.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::io {

struct NumberOptions {
  /// '.' or ','. Without it, the cells decide, and those that leave it open are refused.
  std::optional<char> decimal_mark = {};
  /// A cell that is no number gets the value 0 if this is true of it, and is otherwise refused.
  bool (*skip)(std::string_view cell) = nullptr;
};

struct [[nodiscard]] NumberColumns {
  Matrix values;            ///< A row for each of the grid's, and a column for each that was asked for.
  Labels units;             ///< For each column: "%", a currency, or nothing.
  char decimal_mark = '.';  ///< A comma if any column was read with decimal commas.
  /// The mark that is stated, or that all the numbers with only one reading share.
  std::optional<char> settled_mark = {};
};

/// Reads some columns of a grid as numbers. Ask for all at once: one column can settle another's 1,234.
NumberColumns read_numbers(const CsvGrid& grid, const List<Index>& columns,
                           const NumberOptions& options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/number_columns.ipp"
#endif
