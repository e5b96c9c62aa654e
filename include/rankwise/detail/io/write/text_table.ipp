#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

RANKWISE_INLINE List<Index> TextOptions::first_of(const List<Index>& rows) const {
  return {rows.begin(), rows.begin() + std::clamp<Index>(top, 0, rows.count())};
}

RANKWISE_INLINE std::string TextOptions::rest_note(Index rows) const {
  return rows > top ? concat("  ... and ", rows - top, " more\n") : "";
}

RANKWISE_INLINE void write_stop(std::ostream& out, Stopped stopped, std::string_view work,
                                std::string_view consequence) {
  if (stopped != Stopped::no) write_line(out, stop_sentence(stopped, work, consequence));
}

RANKWISE_INLINE void write_text(std::ostream& out, const LabelledTable& table, TextOptions options) {
  const auto code_points = [](std::string_view text) -> Index {
    return std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80U; });
  };
  List<Labels> rows{table.header()};
  for (Index r = 0; r < std::min(table.rows(), options.top); ++r) {
    Labels& row = rows.emplace_back();
    for (Index c = 0; c < table.columns(); ++c) row.push_back(table(r, c).text());
  }
  List<Index> widths(table.columns());
  for (const Labels& row : rows) {
    for (Index c = 0; c < row.count(); ++c) widths[c] = std::max(widths[c], code_points(row[c]));
  }
  for (const Labels& row : rows) {
    std::string line;
    for (Index c = 0; c < row.count(); ++c) {
      const std::string padding(static_cast<std::size_t>(widths[c] - code_points(row[c])), ' ');
      if (widths[c] > 0) line += "  " + (table.is_left(c) ? row[c] + padding : padding + row[c]);
    }
    write_line(out, line.substr(0, line.find_last_not_of(' ') + 1));
  }
  out << options.rest_note(table.rows());
}

RANKWISE_INLINE std::ostream& operator<<(std::ostream& out, const LabelledTable& table) {
  write_text(out, table, {table.rows()});
  return out;
}

}  // namespace rankwise::io
