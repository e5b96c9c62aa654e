#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/io/read/csv_rows.hpp"

namespace rankwise::limits {

inline constexpr Index rows_above_header = 100;
inline constexpr Index file_columns = 100'000;

}  // namespace rankwise::limits

namespace rankwise::io {

/// How a file was understood, for a program to echo.
struct Layout {
  char separator = ',';
  char decimal_mark = '.';         ///< A comma if any column was read with decimal commas.
  Index header_line = 1;           ///< Lines count from 1.
  List<Index> skipped_lines = {};  ///< The title and notes above the header. Empty lines are not listed.
};

/// "separated by semicolons, decimal comma, header on line 3, line 1 skipped"
std::string describe(const Layout& layout);

struct GridOptions {
  /// Whether a cell is a column name that the caller expects. The row with the most of them is the header.
  /// Without any, the header is the first row that is more than half as full as rows commonly are.
  std::function<bool(const std::string&)> is_column_name = {};
  /// A file with more rows below its header is refused, without being read to its end.
  Index max_rows = limits::matrix_cells;
  std::string_view rows_are = "rows";  ///< For that message.
};

}  // namespace rankwise::io

/// The separator and the header are judged from a file's first rows.
namespace rankwise::detail::csv_layout {

inline constexpr Index sampled_rows = 2 * limits::rows_above_header + 2;

}  // namespace rankwise::detail::csv_layout

namespace rankwise::io {

/// A delimited text as a header and rows of trimmed cells, less its title, empty rows and empty columns.
/// Every other row is kept. Only the first column may lack a name. Rows and columns count from 0.
class CsvGrid {
 public:
  /// `source` names the text in messages.
  CsvGrid(std::string_view text, std::string source, const GridOptions& options = {});

  Index rows() const { return rows_.count() - first_row_; }
  Index columns() const { return header_.count(); }
  const Labels& header() const { return header_; }
  const std::string& source() const { return source_; }

  /// The decimal mark is left as a point: read_numbers() finds it.
  const Layout& layout() const { return layout_; }

  /// Valid while the grid lives and is not moved.
  std::string_view cell(Index row, Index column) const;
  Index line(Index row) const { return rows_.line(first_row_ + row); }

  /// Whether a row has more separators than the header. The extra cells are empty.
  bool overhangs(Index row) const { return rows_.width(first_row_ + row) > rows_.width(first_row_ - 1); }

  /// For messages: "cars.csv:1", "cars.csv:3" and "cars.csv:3: column 'price'".
  std::string header_place() const;
  std::string place(Index row) const;
  std::string place(Index row, Index column) const;

 private:
  detail::CsvRows split(std::string_view text, const GridOptions& options);

  void find_columns();

  /// Data can end up above the header, as when a sheet is sorted with it.
  void skip_notes();

  std::string source_;
  Layout layout_;
  detail::CsvRows rows_;
  Index first_row_ = 0;  ///< The row after the header.
  List<Index> kept_;     ///< Each column's position in the file.
  Labels header_;
};

CsvGrid read_grid(const std::filesystem::path& path, const GridOptions& options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/csv_grid.ipp"
#endif
