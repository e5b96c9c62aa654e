#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/typed_text.hpp"
#include "rankwise/io/records_spec.hpp"

namespace rankwise::detail::record_columns {

/// A column's kind is judged from the first rows.
inline constexpr Index judged_rows = 200;

/// One column that is being read.
class ColumnReader {
 public:
  enum Kind { numbers, levels, literal_levels };

  ColumnReader(std::string name, Index position, Kind kind)
      : column_{std::move(name), {}}, position_{position}, kind_{kind} {}

  RecordColumn& column() { return column_; }
  Index position() const { return position_; }
  bool is_numeric() const { return kind_ == numbers; }

  /// Levels that differ only in letter case or spacing are one. False for a missing value.
  bool add_level(std::string_view cell) {
    auto found = positions_.find(std::string{cell});
    if (found == positions_.end()) {
      const std::string level = single_spaced(cell);
      const std::string key = lowercase(level);
      constexpr std::array<std::string_view, 9> missing{"na",   "n/a", "#n/a", "nan", "null",
                                                        "<na>", "?",   "-",    "."};
      if (key.empty() || (kind_ == levels && std::ranges::count(missing, key) > 0)) return false;
      const auto [same, is_new] = positions_.try_emplace(key, static_cast<double>(column_.levels.size()));
      if (is_new) column_.levels.push_back(level);
      found = positions_.try_emplace(std::string{cell}, double{same->second}).first;
    }
    column_.values.push_back(found->second);
    return true;
  }

 private:
  RecordColumn column_;
  Index position_;
  Kind kind_;
  std::unordered_map<std::string, double> positions_;
};

struct Plan {
  List<ColumnReader> readers;
  Labels row_names;  ///< Columns that were left out for only naming the rows.

  List<Index> numeric_positions() const {
    List<Index> positions;
    for (const ColumnReader& reader : readers) {
      if (reader.is_numeric()) positions.push_back(reader.position());
    }
    return positions;
  }
};

inline io::GridOptions grid_options(const io::RecordsSpec& spec) {
  std::set<std::string> names;
  for (const std::string& name : spec.required) names.insert(lowercase(single_spaced(name)));
  return {[names](const std::string& cell) { return names.contains(lowercase(cell)); }};
}

inline Plan plan(const io::CsvGrid& grid, const io::RecordsSpec& spec) {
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

inline io::RecordsFile finished(Plan plan, const std::string& source, io::Layout layout) {
  List<RecordColumn> columns;
  for (ColumnReader& reader : plan.readers) columns.push_back(std::move(reader.column()));
  return {at_place(source, [&] { return Records{std::move(columns)}; }), source, std::move(layout),
          std::move(plan.row_names)};
}

}  // namespace rankwise::detail::record_columns
