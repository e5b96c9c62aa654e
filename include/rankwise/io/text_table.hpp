#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/io/wording.hpp"

// Lines and tables for a terminal.
namespace rankwise::io {

struct TextOptions {
  /// The most rows that any one section lists.
  Index top = 20;

  List<Index> first_of(const List<Index>& rows) const;
  /// The line that counts the rows left out, or nothing.
  std::string rest_note(Index rows) const;
};

/// Writes the parts as one printable line.
template <class... Parts>
void write_line(std::ostream& out, const Parts&... parts) {
  out << printable(concat(parts...)) << '\n';
}

/// Writes stop_sentence() as a line, or nothing for a finished run.
void write_stop(std::ostream& out, Stopped stopped, std::string_view work = "The run",
                std::string_view consequence = "this is only what it had found");

/// Writes the first `options.top` rows in columns that line up, and counts the rest. A column that is empty
/// throughout, heading and all, is left out.
void write_text(std::ostream& out, const LabelledTable& table, TextOptions options);

/// Writes all the rows in that way.
std::ostream& operator<<(std::ostream& out, const LabelledTable& table);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/text_table.ipp"
#endif
