#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "rankwise/core/limits.hpp"
#include "rankwise/detail/io/read/csv_splitter.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/typed_text.hpp"

namespace rankwise::detail {

/// The rows of a delimited text or a worksheet that hold anything, cut into trimmed cells. It costs the
/// text's size and four bytes a cell.
class CsvRows {
 public:
  /// To be filled by open_row(), add_cell() and close_row().
  CsvRows() = default;

  /// Stops after `max_rows`, or at a misplaced quote (see faulty_line). Throws if there are too many cells.
  CsvRows(std::string_view text, char separator, Index first_line, Index max_rows) {
    CsvSplitter splitter{separator, *this};
    text_.reserve(static_cast<std::size_t>(std::min(std::ssize(text), long_row_bytes * max_rows)));
    // libcsv counts no lines, so it is given one at a time.
    for (Index line = first_line; !text.empty() && count() < max_rows; ++line) {
      if (!is_open_ && take(text, "\n")) continue;
      if (!is_open_) open_row(line);
      if (!splitter.feed(take_line(text))) {
        faulty_line_ = open_line_;
        return;
      }
    }
    if (!splitter.finish()) faulty_line_ = open_line_;
  }

  Index count() const { return lines_.count(); }
  Index line(Index row) const { return static_cast<Index>(lines_[row]); }
  Index width(Index row) const { return static_cast<Index>(row_starts_[row + 1] - row_starts_[row]); }

  /// A cell's own line, which differs from its row's where a layout has been undone.
  Index line(Index row, Index column) const {
    const bool has_own = !cell_lines_.empty() && column < width(row);
    return has_own ? static_cast<Index>(cell_lines_[static_cast<Index>(row_starts_[row]) + column])
                   : line(row);
  }

  /// Empty beyond the row's end.
  std::string_view cell(Index row, Index column) const {
    if (column >= width(row)) return {};
    const Index at = static_cast<Index>(row_starts_[row]) + column;
    return {text_.data() + cell_starts_[at], cell_starts_[at + 1] - cell_starts_[at]};
  }

  Index filled_cells(Index row) const {
    Index filled = 0;
    for (Index column = 0; column < width(row); ++column) filled += cell(row, column).empty() ? 0 : 1;
    return filled;
  }

  /// The line that starts a row with an unclosed quote, or with text after a closing one; otherwise 0.
  Index faulty_line() const { return faulty_line_; }

  void open_row(Index line) {
    open_line_ = line;
    is_open_ = true;
  }

  void add_cell(std::string_view cell) {
    const bool is_trimmed = !cell.empty() && is_visible_ascii(cell.front()) && is_visible_ascii(cell.back());
    text_ += is_trimmed ? cell : trim_typed(cell);
    if (cell_starts_.count() > limits::matrix_cells || std::ssize(text_) > limits::file_bytes) {
      limits::require(cell_starts_.count(), limits::matrix_cells, "cells");
      limits::require(std::ssize(text_), limits::file_bytes, "bytes of text");
    }
    cell_starts_.push_back(static_cast<Offset>(text_.size()));
  }

  /// Either all cells are given their lines, or none.
  void add_cell(std::string_view cell, Index line) {
    cell_lines_.resize(cell_starts_.size() - 1);
    cell_lines_.push_back(static_cast<Offset>(line));
    add_cell(cell);
  }

  void close_row() {
    is_open_ = false;
    if (cell_starts_[row_starts_.back()] == text_.size()) {
      cell_starts_.resize(row_starts_.back() + 1);
    } else {
      row_starts_.push_back(static_cast<Offset>(cell_starts_.size() - 1));
      lines_.push_back(static_cast<Offset>(open_line_));
    }
  }

 private:
  using Offset = std::uint32_t;
  static_assert(limits::file_bytes < std::numeric_limits<Offset>::max());

  /// Only for reserving memory: rows may be longer.
  static constexpr Index long_row_bytes = 1'000;

  std::string text_;
  List<Offset> cell_starts_{0};  ///< Into text_, with one more for the end.
  List<Offset> row_starts_{0};   ///< Into cell_starts_, with one more for the end.
  List<Offset> lines_;
  List<Offset> cell_lines_;
  bool is_open_ = false;
  Index open_line_ = 0;
  Index faulty_line_ = 0;
};

}  // namespace rankwise::detail
