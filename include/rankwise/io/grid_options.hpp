#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"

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

}  // namespace rankwise::io
