#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/text_layout.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::detail {

/// Where a stream keeps its width. It holds 0 until that is set.
inline long& width_kept_in(std::ostream& out) {
  static const int slot = std::ios_base::xalloc();
  return out.iword(slot);
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE Index text_width(std::ostream& out) {
  constexpr Index usual = 120;
  const Index kept = detail::width_kept_in(out);
  return kept > 0 ? kept : usual;
}

RANKWISE_INLINE void set_text_width(std::ostream& out, Index columns) {
  constexpr Index narrowest = 40;
  detail::width_kept_in(out) = static_cast<long>(std::max(columns, narrowest));
}

RANKWISE_INLINE std::string wrapped(std::string_view text, Index columns) {
  std::string all;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::size_t blanks = std::min(line.find_first_not_of(' '), static_cast<std::size_t>(columns / 2));
    const std::string indent{line.substr(0, blanks)};
    const Labels parts = detail::lines_within(line.substr(indent.size()), columns - std::ssize(indent));
    all += indent + join(parts, '\n' + indent);
    if (line.size() < text.size()) all += '\n';
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return all;
}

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
  const detail::TextLayout layout{table, std::min(table.rows(), options.top), text_width(out)};
  for (const std::string& line : layout.lines()) write_line(out, line);
  out << options.rest_note(table.rows());
}

RANKWISE_INLINE std::ostream& operator<<(std::ostream& out, const LabelledTable& table) {
  write_text(out, table, {table.rows()});
  return out;
}

}  // namespace rankwise::io
