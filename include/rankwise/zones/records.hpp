#pragma once

#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"

namespace rankwise::limits {

/// The most inputs of one search.
inline constexpr Index record_inputs = 2'000;
/// Of a categorical column that is used as an input.
inline constexpr Index input_levels = 1'000;

}  // namespace rankwise::limits

namespace rankwise {

/// One variable of some Records. Make one with numeric() or categorical().
struct RecordColumn {
  std::string name;     ///< No other column may have it.
  List<double> values;  ///< For a categorical column, positions in `levels`.
  Labels levels = {};   ///< Empty for a numeric column.

  /// Whether it has levels.
  bool is_categorical() const { return !levels.empty(); }
};

/// A column of numbers.
RecordColumn numeric(std::string name, List<double> values);

/// Levels are numbered as they first appear.
RecordColumn categorical(std::string name, const Labels& cells);

/// Observations or runs: inputs and outcomes side by side, with no value missing.
///
///     const Records runs{{numeric("heat", {180, 200}), categorical("oven", {"old", "new"})}};
class Records {
 public:
  /// Throws unless the columns are equally long, with no value missing.
  explicit Records(List<RecordColumn> columns);

  /// The number of records.
  Index count() const { return columns_[0].values.count(); }
  /// Finds a column's place from its name.
  const Names& names() const { return names_; }
  /// In the order given.
  const List<RecordColumn>& columns() const { return columns_; }

  /// Throws if there is no such column.
  const RecordColumn& column(std::string_view name) const { return columns_[names_.index_of(name)]; }

  /// Throws unless the column exists and is numeric.
  const RecordColumn& numeric_column(std::string_view name) const;

 private:
  void validate(const RecordColumn& column) const;

  List<RecordColumn> columns_;
  Names names_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/records.ipp"
#endif
