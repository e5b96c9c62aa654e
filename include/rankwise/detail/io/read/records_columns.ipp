#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/records_columns.hpp"
#include "rankwise/zones/records.hpp"

namespace rankwise::detail::record_columns {

/// A column's kind is judged from the first rows.
inline constexpr Index judged_rows = 200;

RANKWISE_INLINE io::GridOptions grid_options(const io::RecordsSpec& spec) {
  std::set<std::string> names;
  for (const std::string& name : spec.required) names.insert(lowercase(single_spaced(name)));
  return {[names](const std::string& cell) { return names.contains(lowercase(cell)); }};
}

RANKWISE_INLINE Plan plan(const io::CsvGrid& grid, const io::RecordsSpec& spec) {
  const Index rows = std::min(grid.rows(), judged_rows);
  if (rows == 0) refuse(grid.header_place(), ": there are no records below the header");
  Labels header = grid.header();
  const bool has_unnamed_first = header[0].empty();
  if (has_unnamed_first) header[0] = "(unnamed)";
  const auto flags = [&](const Labels& listed) {
    return at_place(grid.header_place(), [&] {
      const Names names{"column", header};
      List<char> is_listed(header.count());
      for (const std::string& name : listed) is_listed[names.index_of(single_spaced(name))] = 1;
      return is_listed;
    });
  };
  const List<char> required = flags(spec.required), ignored = flags(spec.ignore),
                   literal = flags(spec.categorical);

  Plan result;
  for (Index j = 0; j < header.count(); ++j) {
    if (required[j] == 0 && (!spec.others || ignored[j] != 0)) continue;
    Index numbers = 0;
    std::set<std::string_view> distinct;
    for (Index row = 0; row < rows; ++row) {
      numbers += io::number_readings(grid.cell(row, j)).is_number() ? 1 : 0;
      distinct.insert(grid.cell(row, j));
    }
    // A few words among numbers are faults to report, not levels.
    const auto kind = literal[j] != 0       ? ColumnReader::literal_levels
                      : 4 * numbers >= rows ? ColumnReader::numbers
                                            : ColumnReader::levels;
    const bool names_rows =
        (j == 0 && has_unnamed_first) ||
        (kind == ColumnReader::levels && numbers == 0 && rows > 4 && 10 * std::ssize(distinct) > 9 * rows);
    if (names_rows && required[j] == 0) {
      result.row_names.push_back(header[j]);
    } else {
      result.readers.emplace_back(header[j], j, kind);
    }
  }
  return result;
}

}  // namespace rankwise::detail::record_columns
