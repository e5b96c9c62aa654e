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

/// The columns that tables on a stream may take. It is 120 until it is set, and at least 40.
Index text_width(std::ostream& out);
void set_text_width(std::ostream& out, Index columns);

/// The text with each longer line broken between words, or within a word that is too long. A line's indent is
/// kept.
std::string wrapped(std::string_view text, Index columns);

/// Writes the parts as one printable line.
template <class... Parts>
void write_line(std::ostream& out, const Parts&... parts) {
  out << printable(concat(parts...)) << '\n';
}

/// Writes stop_sentence() as a line, or nothing for a finished run.
void write_stop(std::ostream& out, Stopped stopped, std::string_view work = "The run",
                std::string_view consequence = "this is only what it had found");

/// Writes the first `options.top` rows in columns that line up, and counts the rest. A column that is empty
/// throughout, heading and all, is left out. Past text_width(), long cells take several lines, and further
/// columns follow in blocks of their own, which repeat the names.
void write_text(std::ostream& out, const LabelledTable& table, TextOptions options);

/// Writes all the rows in that way.
std::ostream& operator<<(std::ostream& out, const LabelledTable& table);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/text_table.ipp"
#endif
