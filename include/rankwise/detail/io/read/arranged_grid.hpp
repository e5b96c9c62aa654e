#pragma once

#include <string>
#include <string_view>

#include "rankwise/detail/io/read/column_notes.hpp"
#include "rankwise/detail/io/read/csv_grid.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/table_columns.hpp"

namespace rankwise::detail {

/// A table's file as one header above one row for each alternative.
struct ArrangedGrid {
  io::CsvGrid grid;
  NotesByHeading notes = {};
};

/// Whether the rows are to be changed at all, and not only taken from a sheet or an encoding.
bool rearranges(const io::Arrangement& arrangement);

/// Undoes `spec.arrangement`.
ArrangedGrid arranged_grid(const SplitFile& file, const io::TableSpec& spec, const io::GridOptions& options);

/// Splits a table's file. Unlike split_file(), it keeps an unquoted normal(11.7, 2.5) in one cell.
SplitFile split_table_file(std::string_view bytes, const std::string& source,
                           const io::Arrangement& arrangement);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/arranged_grid.ipp"
#endif
