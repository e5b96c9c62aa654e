#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/table_columns.hpp"

// A table's cells as they were read, for work that must come before a Table can be made of them.
//
//     const io::TableSpec spec{.carried = {"region"}};
//     io::TableCells cells = io::parse_table_cells(text, spec, "sites.csv");
//     List<Index> northern;
//     for (Index row = 0; row < cells.rows(); ++row) {
//       if (cells.text(row, *cells.find_column("region")) == "north") northern.push_back(row);
//     }
//     cells.keep_rows(northern);
//     const Table table = io::table_of(cells);
namespace rankwise::io {

/// Unlike a Table, these may have gaps, repeated names and values outside their ranges.
struct [[nodiscard]] TableCells {
  CsvGrid grid;  ///< All the file's columns as text, once its layout has been undone.
  List<Criterion> criteria = {};
  Labels names = {};
  Matrix values = {};  ///< NaN is a gap: a cell that is empty, or holds a mark such as NA, - or ?.
  UncertainCells uncertain = {};
  List<Index> grid_rows = {};     ///< The row of `grid` that each row comes from.
  List<Index> grid_columns = {};  ///< The column of `grid` that each criterion comes from.
  Labels units = {};              ///< For each criterion: "%", a currency, or nothing.
  Layout layout = {};
  TableOptions options = {};  ///< For the Table.

  Index rows() const { return names.count(); }

  /// The column of `grid` with a heading, be it a criterion or not.
  std::optional<Index> find_column(std::string_view heading) const;

  /// A cell of one of the grid's columns.
  std::string_view text(Index row, Index column) const { return grid.cell(grid_rows[row], column); }

  /// One of the grid's columns as numbers, with NaN at its gaps. Throws if any other cell is no number.
  Vector numbers(Index column) const;

  /// For messages: "cars.csv:3" and "cars.csv:3: column 'price'".
  std::string place(Index row) const { return grid.place(grid_rows[row]); }
  std::string place(Index row, Index criterion) const {
    return grid.place(grid_rows[row], grid_columns[criterion]);
  }

  /// The row and the criterion of each gap, row by row.
  List<std::pair<Index, Index>> gaps() const;

  /// Keeps these rows, in this order.
  void keep_rows(const List<Index>& kept);
};

/// Reads delimited text or the bytes of a workbook. One InputError lists the faults of all the cells.
TableCells parse_table_cells(std::string_view bytes, const TableSpec& spec = {},
                             const std::string& source = "table");

/// Throws, with their lines, for all the gaps, repeated names and values outside a range that are left. Rows
/// that `cells.options` excludes may have them, and gaps may stay if it says what they mean.
Table table_of(const TableCells& cells);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/table_cells.ipp"
#endif
