#pragma once

#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/names.hpp"

namespace rankwise::io {

/// A criterion whose cells stand in two columns.
struct ColumnPair {
  std::string name;
  std::string first;
  std::string second;
};

/// Where a table stands in its file, if not as one header above one row for each alternative. Each member is
/// also a key of the problem file, and they take effect in this order.
///
///     io::read_table("kilns.xlsx", {.arrangement = {.sheet = "Scores", .not_alternatives = {"Total"}}});
///
/// A row is named by its first cell of words, or as "line 7". With `criteria_in_rows`, what is said
/// of rows below holds for the file's columns, which are named by their headings or as "column C".
struct Arrangement {
  std::string sheet = {};     ///< Of a workbook. Without it, the first that shows anything is read.
  std::string encoding = {};  ///< Of a text that is neither Unicode nor Windows-1252, such as "windows-1250".
  std::string cells = {};     ///< The table's corners: "B4:H20", or "B4:H" or "B4" to leave its end open.
  /// The first row has no heading for the names, so each stands one column too far left, as R writes it.
  bool header_lacks_corner = false;
  bool criteria_in_rows = false;
  std::string weights_in = {};     ///< The row of weights. In long format it is a column.
  std::string directions_in = {};  ///< Likewise, with words such as min, max, cost and benefit, or 1 and -1.
  Labels not_alternatives = {};    ///< Rows to leave out, such as thresholds, totals and notes.
  Labels real_alternatives = {};   ///< Rows that look like weights or totals, and are not.
  /// With 0, the columns are called column1, column2 and so on. With 2, the upper row names their groups.
  int header_rows = 1;
  /// Only the rows with these values in these columns are read, such as one year of a panel.
  List<std::pair<std::string, std::string>> where = {};
  List<ColumnPair> intervals = {};  ///< From a low and a high end.
  List<ColumnPair> normals = {};    ///< From a mean and a standard deviation.
  /// The columns that make up each name. With none, the alternatives are called row1, row2 and so on.
  std::optional<Labels> names = {};
  /// Long format, with a row for each cell: the column that names its criterion, and that with its value.
  std::string criteria_in = {};
  std::string values_in = {};
};

}  // namespace rankwise::io
