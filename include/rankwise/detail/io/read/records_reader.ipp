#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/records_stream.hpp"
#include "rankwise/io/number_columns.hpp"
#include "rankwise/io/records_reader.hpp"
#include "rankwise/io/table_reader.hpp"

namespace rankwise::detail::record_columns {

inline io::RecordsFile read(const io::CsvGrid& grid, const io::RecordsSpec& spec) {
  Plan columns = plan(grid, spec);
  for (ColumnReader& reader : columns.readers) {
    if (reader.is_numeric()) continue;
    for (Index row = 0; row < grid.rows(); ++row) {
      const std::string_view cell = grid.cell(row, reader.position());
      if (reader.add_level(cell)) continue;
      refuse(grid.place(row, reader.position()),
             cell.empty()
                 ? ": the cell is empty"
                 : concat(": ", quote(cell),
                          " marks a missing value; if it is a level, name the column as categorical"));
    }
  }
  const io::NumberColumns numbers = io::read_numbers(grid, columns.numeric_positions(), {spec.decimal_mark});
  table_cells::refuse_summary_row(grid, std::string{grid.cell(grid.rows() - 1, 0)}, numbers.values);
  for (Index k = 0; ColumnReader & reader : columns.readers) {
    if (!reader.is_numeric()) continue;
    const double* first = &numbers.values(0, k++);
    reader.column().values.assign(first, first + grid.rows());
  }
  io::Layout layout = grid.layout();
  layout.decimal_mark = numbers.decimal_mark;
  return finished(std::move(columns), grid.source(), std::move(layout));
}

}  // namespace rankwise::detail::record_columns

namespace rankwise::io {

RANKWISE_INLINE RecordsFile parse_records(std::string_view text, const RecordsSpec& spec,
                                          const std::string& source) {
  using namespace detail::record_columns;
  return read(CsvGrid{text, source, grid_options(spec)}, spec);
}

RANKWISE_INLINE RecordsFile read_records(const std::filesystem::path& path, const RecordsSpec& spec) {
  using namespace detail::record_columns;
  if (PlainStream stream; auto plain = stream.read(path, spec))
    return finished(std::move(*plain), path.string(), stream.layout());
  const CsvGrid grid = read_grid(path, grid_options(spec));
  return read(grid, spec);
}

}  // namespace rankwise::io
