#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/write/wording.hpp"

// Lines and tables for a terminal.
namespace rankwise::io {

struct TextOptions {
  /// The most rows that any one section lists.
  Index top = 20;

  List<Index> first_of(const List<Index>& rows) const;
  std::string rest_note(Index rows) const;
};

/// Writes the parts as one printable line.
template <class... Parts>
void write_line(std::ostream& out, const Parts&... parts) {
  out << printable(detail::concat(parts...)) << '\n';
}

/// Nothing for a finished run.
void write_stop(std::ostream& out, Stopped stopped, std::string_view work = "The run",
                std::string_view consequence = "this is only what it had found");

/// Columns that line up.
class TextTable {
 public:
  /// `alignment` has an 'l' or 'r' for each column. Further columns go right.
  TextTable(Labels header, std::string alignment)
      : rows_{std::move(header)}, alignment_{std::move(alignment)} {}

  void add(Labels row) { rows_.push_back(std::move(row)); }

  friend std::ostream& operator<<(std::ostream& out, const TextTable& table) {
    List<Index> widths;
    for (const Labels& row : table.rows_) {
      widths.resize(std::max(widths.size(), row.size()));
      for (Index c = 0; c < row.count(); ++c) widths[c] = std::max(widths[c], width_of(row[c]));
    }
    for (const Labels& row : table.rows_) {
      std::string line;
      for (std::size_t c = 0; c < row.size(); ++c) {
        const std::string padding(static_cast<std::size_t>(widths[c] - width_of(row[c])), ' ');
        const bool left = c < table.alignment_.size() && table.alignment_[c] == 'l';
        if (widths[c] > 0) line += "  " + (left ? row[c] + padding : padding + row[c]);
      }
      write_line(out, line.substr(0, line.find_last_not_of(' ') + 1));
    }
    return out;
  }

 private:
  /// In code points.
  static Index width_of(std::string_view text);

  List<Labels> rows_;
  std::string alignment_;
};

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/text_table.ipp"
#endif
