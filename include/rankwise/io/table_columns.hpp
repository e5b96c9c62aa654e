#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/criterion.hpp"
#include "rankwise/detail/io/read/table_columns.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::io {

/// What is known of a criterion apart from its header.
struct ColumnSpec {
  std::string name;
  std::optional<Direction> direction = {};  ///< Needed unless the header or `scale.levels` gives it.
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
};

}  // namespace rankwise::io

namespace rankwise::detail {

/// "price (min)" as a name and a direction. Any other header is all name.
io::ColumnSpec split_heading(std::string_view heading);

/// Matches a header against a TableSpec, which must outlive this.
class ColumnMatcher {
 public:
  explicit ColumnMatcher(const io::TableSpec& spec);

  bool recognizes(const std::string& heading) const;

  ColumnRoles match(const io::CsvGrid& grid) const;

 private:
  /// The whole heading comes first, so that a declared "time (min)" is a name, in minutes.
  std::optional<Index> mention_of(const std::string& heading) const;

  bool is_ignored(const std::string& heading) const { return mention_of(heading) >= spec_.criteria.count(); }

  void require_mentioned_columns(const io::CsvGrid& grid) const;

  /// The first column that is neither a criterion nor ignored. Past the very first it must hold text, since
  /// numbers there are more likely a criterion that lacks its direction.
  Index name_column(const io::CsvGrid& grid) const;

  Criterion criterion(const std::string& heading) const;

  const io::TableSpec& spec_;
  Names mentioned_;  ///< The declared criteria, then the ignored columns.
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/table_columns.ipp"
#endif
