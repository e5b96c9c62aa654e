#pragma once

#include <optional>
#include <string>

#include "rankwise/core/criterion.hpp"
#include "rankwise/io/arrangement.hpp"

namespace rankwise::io {

/// What is known of a criterion apart from its header.
struct ColumnSpec {
  std::string name;
  std::optional<Direction> direction = {};  ///< Needed unless the header or `scale.levels` gives it.
  /// A range or levels here take the place of those in the header.
  ScaleOptions scale = {};
  std::string origin = {};  ///< Where it was written, such as "cars.toml:9", if anywhere.
};

/// What is known of a table's columns from outside its file.
struct TableSpec {
  List<ColumnSpec> criteria = {};
  Labels ignore = {};  ///< Columns that are not criteria.
  /// '.' or ',', for a table whose numbers leave it open.
  std::optional<char> decimal_mark = {};
  std::string ignore_origin = {};  ///< Where `ignore` was written, if anywhere.
  /// Each criterion that declares no scale is meant to run from its worst cell to its best. Without this it
  /// does so too, but no weight can be stated exactly.
  bool observed_ranges = false;
  /// Columns that are no criteria and never hold the names, but are wanted from TableCells.
  Labels carried = {};
  /// Columns that are like those, unless something gives them a direction.
  Labels required = {};
  /// These say that gaps, or repeated names, will be dealt with before the Table is made. They only keep
  /// them out of a list of other faults.
  bool allows_gaps = false;
  bool allows_repeats = false;
  Arrangement arrangement = {};
  /// The range of each criterion that declares no scale, such as 1 to 5 for marks.
  std::optional<Interval> common_range = {};
};

}  // namespace rankwise::io
