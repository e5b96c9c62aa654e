#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/wording.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

RANKWISE_INLINE List<Index> TextOptions::first_of(const List<Index>& rows) const {
  return {rows.begin(), rows.begin() + std::clamp<Index>(top, 0, rows.count())};
}

RANKWISE_INLINE std::string TextOptions::rest_note(Index rows) const {
  return rows > top ? detail::concat("  ... and ", rows - top, " more\n") : "";
}

RANKWISE_INLINE void write_stop(std::ostream& out, Stopped stopped, std::string_view work,
                                std::string_view consequence) {
  if (stopped != Stopped::no) write_line(out, stop_sentence(stopped, work, consequence));
}

RANKWISE_INLINE Index TextTable::width_of(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80U; });
}

}  // namespace rankwise::io
