#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"

namespace rankwise::detail {
class CsvRows;
struct SplitFile;
}  // namespace rankwise::detail

namespace rankwise::limits {

inline constexpr Index rows_above_header = 100;
inline constexpr Index file_columns = 100'000;
inline constexpr Index rearranged_cells = 5'000'000;
/// What is read of a workbook may unpack to so many bytes, and hold so many cells and bytes of their text.
inline constexpr Index workbook_bytes = Index{512} << 20;
inline constexpr Index workbook_cells = 10'000'000;
inline constexpr Index workbook_text_bytes = Index{100} << 20;
inline constexpr Index workbook_sheets = 1'000;

}  // namespace rankwise::limits

namespace rankwise::io {

/// How a file was understood, for a program to echo.
struct Layout {
  char separator = ',';
  char decimal_mark = '.';         ///< A comma if any column was read with decimal commas.
  Index header_line = 1;           ///< Lines count from 1.
  List<Index> skipped_lines = {};  ///< The title and notes above the header. Empty lines are not listed.
  std::string encoding = {};       ///< Of a text that was not UTF-8.
  std::string sheet = {};          ///< Of a workbook, whose rows then count as lines.
  Labels other_sheets = {};
  bool has_header = true;
  bool criteria_in_rows = false;
  bool is_long = false;   ///< Whether the file has a row for each cell.
  Labels set_aside = {};  ///< The rows that are no alternatives, such as weights and totals.
};

/// Puts it in words: "separated by semicolons, decimal comma, header on line 3, line 1 skipped"
std::string describe(const Layout& layout);

struct GridOptions {
  /// Whether a cell is a column name that the caller expects. The row with the most of them is the header.
  /// Without any, the header is the first row that is more than half as full as rows commonly are.
  std::function<bool(const std::string&)> is_column_name = {};
  /// A file with more rows below its header is refused, without being read to its end.
  Index max_rows = limits::matrix_cells;
  std::string_view rows_are = "rows";  ///< For that message.
  std::string sheet = {};              ///< Of a workbook. Without it, the first that shows anything is read.
  /// Of a text with no byte-order mark. Without it, text that is not UTF-8 is taken as Windows-1252.
  std::string encoding = {};
};

/// A delimited text, or a sheet of an .xlsx workbook, as a header and rows of trimmed cells, less its title,
/// empty rows and empty columns. Every other row is kept. Only the first column may lack a name. Rows and
/// columns count from 0.
class CsvGrid {
 public:
  /// `source` names the text in messages.
  CsvGrid(std::string_view text, const std::string& source, const GridOptions& options = {});
  explicit CsvGrid(const detail::SplitFile& file, const GridOptions& options = {});

  Index rows() const { return row_count_; }
  Index columns() const { return header_.count(); }
  const Labels& header() const { return header_; }
  const std::string& source() const { return source_; }

  /// The decimal mark is left as a point: read_numbers() finds it.
  const Layout& layout() const { return layout_; }

  /// Valid while the grid or a copy of it lives.
  std::string_view cell(Index row, Index column) const;
  /// The line on which a row starts, from 1.
  Index line(Index row) const;

  /// Whether a row has more separators than the header. The extra cells are empty.
  bool overhangs(Index row) const;

  /// For messages: "cars.csv:1", "cars.csv:3" and "cars.csv:3: column 'price'".
  std::string header_place() const;
  std::string place(Index row) const;
  std::string place(Index row, Index column) const;

 private:
  void find_columns();
  void skip_notes();

  std::string source_;
  Layout layout_;
  std::shared_ptr<const detail::CsvRows> rows_;
  Index row_count_ = 0;
  Index first_row_ = 0;  ///< The row after the header.
  List<Index> kept_;     ///< Each column's position in the file.
  Labels header_;
};

/// The grid of a file.
CsvGrid read_grid(const std::filesystem::path& path, const GridOptions& options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/csv_grid.ipp"
#endif
