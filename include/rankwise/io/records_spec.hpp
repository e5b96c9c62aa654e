#pragma once

#include <optional>
#include <string>

#include "rankwise/io/csv_grid.hpp"
#include "rankwise/zones/records.hpp"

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

/// Records, and how their file was understood.
struct [[nodiscard]] RecordsFile {
  Records records;
  std::string source;  ///< The file's name, as messages give it.
  Layout layout;
  Labels row_names;  ///< Columns that were left out because they only name the rows.
};

}  // namespace rankwise::io
