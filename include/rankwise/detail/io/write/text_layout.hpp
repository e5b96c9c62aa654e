#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/io/labelled_table.hpp"

namespace rankwise::detail {

/// The bytes of the longest start of a text that fits, and of one character at least.
inline std::size_t fitting_start(std::string_view text, Index columns) {
  const auto continues = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; };
  std::size_t end = 0;
  while (end < text.size()) {
    std::size_t next = end + 1;
    while (next < text.size() && continues(text[next])) ++next;
    columns -= display_width(text.substr(end, next - end));
    if (columns < 0 && end > 0) break;
    end = next;
  }
  return end;
}

/// At least one line.
inline Labels lines_within(std::string_view text, Index columns) {
  Labels lines;
  for (std::size_t end = 0; (end = fitting_start(text, columns)) < text.size();) {
    const std::size_t blank = text.rfind(' ', end);
    if (blank != std::string_view::npos && blank > 0) end = blank;
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  }
  if (!text.empty() || lines.empty()) lines.emplace_back(text);
  return lines;
}

/// The first rows of a table, laid out for a terminal. The table must outlive it.
class TextLayout {
 public:
  TextLayout(const io::LabelledTable& table, Index rows, Index width)
      : table_{table}, width_{width}, cells_{table.header()}, widths_(table.columns(), 0) {
    for (Index r = 0; r < rows; ++r) {
      Labels& row = cells_.emplace_back();
      for (Index c = 0; c < table.columns(); ++c) {
        row.push_back(table(r, c).text());
        widths_[c] = std::max(widths_[c], display_width(row.back()));
      }
    }
    const List<Index> of_bodies = widths_;
    for (Index c = 0; c < table.columns(); ++c) {
      widths_[c] = std::max(widths_[c], display_width(cells_[0][c]));
      if (widths_[c] > 0) shown_.push_back(c);
    }
    if (room_beside(shown_) < 0) narrow(of_bodies);
  }

  /// The lines, with an empty one between blocks.
  Labels lines() const {
    Labels all;
    for (const List<Index>& block : blocks()) {
      if (!all.empty()) all.emplace_back();
      for (const Labels& row : cells_) add_lines(row, block, all);
    }
    return all;
  }

 private:
  static constexpr Index gutter = 2;

  Index room_beside(const List<Index>& columns) const {
    Index room = width_;
    for (const Index c : columns) room -= gutter + widths_[c];
    return room;
  }

  /// Headings and long cells give way. Any room that this leaves goes back to them, from the left.
  void narrow(const List<Index>& of_bodies) {
    constexpr Index narrow_heading = 14;
    const List<Index> wanted = widths_;
    for (const Index c : shown_)
      widths_[c] = std::min({wanted[c], std::max(of_bodies[c], narrow_heading), width_ / 3 - gutter});
    for (const Index c : shown_)
      widths_[c] += std::clamp<Index>(room_beside(shown_), 0, wanted[c] - widths_[c]);
  }

  /// Each starts with the columns that say whose row it is: those up to the first names.
  List<List<Index>> blocks() const {
    const Index keys =
        shown_.count() > 2 && table_.is_left(shown_[1]) ? 2 : std::min<Index>(shown_.count(), 1);
    const List<Index> start(shown_.begin(), shown_.begin() + keys);
    List<List<Index>> all{start};
    for (Index k = keys; k < shown_.count(); ++k) {
      if (room_beside(all.back()) < gutter + widths_[shown_[k]]) all.push_back(start);
      all.back().push_back(shown_[k]);
    }
    return all;
  }

  void add_lines(const Labels& row, const List<Index>& block, Labels& all) const {
    List<Labels> parts;
    Index height = 1;
    for (const Index c : block)
      height = std::max(height, parts.emplace_back(lines_within(row[c], widths_[c])).count());
    for (Index level = 0; level < height; ++level) {
      std::string line;
      for (Index k = 0; k < block.count(); ++k) {
        const std::string part = level < parts[k].count() ? parts[k][level] : "";
        const Index spare = std::max<Index>(widths_[block[k]] - display_width(part), 0);
        const std::string padding(static_cast<std::size_t>(spare), ' ');
        line.append(gutter, ' ') += table_.is_left(block[k]) ? part + padding : padding + part;
      }
      all.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
    }
  }

  const io::LabelledTable& table_;
  Index width_;
  List<Labels> cells_;  // The header first.
  List<Index> widths_;
  List<Index> shown_;
};

}  // namespace rankwise::detail
