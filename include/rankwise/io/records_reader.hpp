#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/io/number_columns.hpp"
#include "rankwise/io/records_stream.hpp"
#include "rankwise/io/table_reader.hpp"

namespace rankwise {
namespace io {

/// Records, and how their file was understood.
struct RecordsFile {
  Records records;
  std::string source;
  Layout layout;
  Labels row_names;  ///< Columns that were left out because they only name the rows.
};

}  // namespace io

namespace detail::record_columns {

inline io::RecordsFile finished(Plan plan, const std::string& source, io::Layout layout) {
  List<RecordColumn> columns;
  for (ColumnReader& reader : plan.readers) columns.push_back(std::move(reader.column()));
  return {at_place(source, [&] { return Records{std::move(columns)}; }), source, std::move(layout),
          std::move(plan.row_names)};
}

inline io::RecordsFile read(const io::CsvGrid& grid, const io::RecordsSpec& spec) {
  Plan columns = plan(grid, spec);
  for (ColumnReader& reader : columns.readers) {
    for (Index row = 0; !reader.is_numeric() && row < grid.rows(); ++row) {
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

}  // namespace detail::record_columns

namespace io {

/// Reads a header and a row for each record. A column of numbers is numeric, and one of words categorical. No
/// row is dropped: a missing value throws, naming its line and column.
inline RecordsFile parse_records(std::string_view text, const RecordsSpec& spec = {},
                                 std::string source = "records") {
  using namespace detail::record_columns;
  return read(CsvGrid{text, std::move(source), grid_options(spec)}, spec);
}

/// Reads a CSV file as parse_records() reads text.
inline RecordsFile read_records(const std::filesystem::path& path, const RecordsSpec& spec = {}) {
  using namespace detail::record_columns;
  if (PlainStream stream; auto plain = stream.read(path, spec))
    return finished(std::move(*plain), path.string(), stream.layout());
  const CsvGrid grid = read_grid(path, grid_options(spec));
  return read(grid, spec);
}

}  // namespace io
}  // namespace rankwise
