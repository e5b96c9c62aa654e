#pragma once

#include <optional>

#include "rankwise/detail/io/read/records_columns.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::io {

/// Which columns of a file to read, and how.
struct RecordsSpec {
  /// Columns that must be there.
  Labels required = {};
  /// Whether to read the other columns too, but for those in `ignore` and those that only name the rows.
  bool others = true;
  Labels ignore = {};
  /// Columns whose cells are levels as they stand, even if they are numbers or "NA".
  Labels categorical = {};
  /// '.' or ','. Without it, the cells decide.
  std::optional<char> decimal_mark = {};
};

}  // namespace rankwise::io

namespace rankwise::detail::record_columns {

io::GridOptions grid_options(const io::RecordsSpec& spec);

Plan plan(const io::CsvGrid& grid, const io::RecordsSpec& spec);

}  // namespace rankwise::detail::record_columns

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/records_columns.ipp"
#endif
