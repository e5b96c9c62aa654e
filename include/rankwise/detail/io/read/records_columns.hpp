#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rankwise/detail/typed_text.hpp"
#include "rankwise/zones/records.hpp"

namespace rankwise::detail::record_columns {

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

}  // namespace rankwise::detail::record_columns
