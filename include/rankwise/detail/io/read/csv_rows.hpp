#pragma once

#include <csv.h>
#include <algorithm>
#include <cstdint>
#include <limits>
#include <new>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/typed_text.hpp"

namespace rankwise::detail {

/// The rows of a delimited text that hold anything, cut into trimmed cells. Only this class sees libcsv.
/// It costs the text's size and four bytes a cell.
class CsvRows {
 public:
  /// Stops after `max_rows`, or at a misplaced quote (see faulty_line). Throws if there are too many cells.
  CsvRows(std::string_view text, char separator, Index first_line, Index max_rows) {
    Parser parser{separator};
    text_.reserve(static_cast<std::size_t>(std::min(std::ssize(text), 1'000 * max_rows)));
    // libcsv counts no lines, so it is given one at a time.
    for (Index line = first_line; !text.empty() && count() < max_rows; ++line) {
      if (!in_row_ && take(text, "\n")) continue;
      const std::string_view piece = take_line(text);
      if (!in_row_) open_line_ = line;
      if (!in_row_ && piece.find('"') == std::string_view::npos) {
        add_plain_row(piece, separator);
        continue;
      }
      in_row_ = true;
      make_room(piece, separator);
      if (!parser.feed(piece, *this)) {
        faulty_line_ = open_line_;
        return;
      }
    }
    if (!parser.finish(*this)) faulty_line_ = open_line_;
  }

  Index count() const { return lines_.count(); }
  Index line(Index row) const { return lines_[row]; }
  Index width(Index row) const { return Index{row_starts_[row + 1]} - Index{row_starts_[row]}; }

  /// Empty beyond the row's end.
  std::string_view cell(Index row, Index column) const {
    if (column >= width(row)) return {};
    const Index at = Index{row_starts_[row]} + column;
    return {text_.data() + cell_starts_[at], cell_starts_[at + 1] - cell_starts_[at]};
  }

  Index filled_cells(Index row) const {
    Index filled = 0;
    for (Index column = 0; column < width(row); ++column) filled += cell(row, column).empty() ? 0 : 1;
    return filled;
  }

  /// The line that starts a row with an unclosed quote, or with text after a closing one; otherwise 0.
  Index faulty_line() const { return faulty_line_; }

 private:
  using Offset = std::uint32_t;
  static_assert(limits::file_bytes < std::numeric_limits<Offset>::max());

  class Parser {
   public:
    explicit Parser(char separator) {
      csv_init(&state_, strict);
      csv_set_delim(&state_, static_cast<unsigned char>(separator));
      csv_set_blk_size(&state_, std::size_t{1} << 20);  // Its buffer grows by this much, not by doubling.
    }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser() { csv_free(&state_); }

    /// Lax parsing would let a stray opening quote swallow rows, and strict parsing refuses the inch mark
    /// in an unquoted 27" screen. So it is strict but for such a mark.
    bool feed(std::string_view text, CsvRows& rows) {
      for (;;) {
        text.remove_prefix(csv_parse(&state_, text.data(), text.size(), end_cell, end_row, &rows));
        if (text.empty()) return true;
        if (csv_error(&state_) != CSV_EPARSE) throw std::bad_alloc{};
        if (state_.quoted != 0) return false;
        csv_set_opts(&state_, CSV_REPALL_NL);
        text.remove_prefix(csv_parse(&state_, text.data(), 1, end_cell, end_row, &rows));
        csv_set_opts(&state_, strict);
      }
    }

    bool finish(CsvRows& rows) { return csv_fini(&state_, end_cell, end_row, &rows) == 0; }

   private:
    static constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;
    csv_parser state_{};
  };

  /// Allocates for a line ahead of the callbacks, since no exception may pass through C.
  void make_room(std::string_view line, char separator) {
    const auto grow = [](auto& items, std::size_t needed) {
      if (needed > items.capacity()) items.reserve(std::max(needed, 2 * items.capacity()));
    };
    const Index cells = cell_starts_.count() + std::count(line.begin(), line.end(), separator);
    limits::require(cells, limits::matrix_cells, "cells");
    grow(text_, text_.size() + (bytes_in_row_ += line.size()));
    grow(cell_starts_, static_cast<std::size_t>(cells) + 1);
    grow(row_starts_, row_starts_.size() + 1);
    grow(lines_, lines_.size() + 1);
  }

  /// Without quotes, a row is just its line cut at each separator.
  void add_plain_row(std::string_view line, char separator) {
    for (bool more = true; more;) {
      const std::size_t end = line.find(separator);
      limits::require(cell_starts_.count(), limits::matrix_cells, "cells");
      add_cell(line.substr(0, end));
      more = end != std::string_view::npos;
      line.remove_prefix(end + 1);
    }
    close_row();
  }

  void add_cell(std::string_view cell) {
    const bool is_trimmed = !cell.empty() && is_visible_ascii(cell.front()) && is_visible_ascii(cell.back());
    text_ += is_trimmed ? cell : trim_typed(cell);
    cell_starts_.push_back(static_cast<Offset>(text_.size()));
  }

  void close_row() {
    in_row_ = false;
    bytes_in_row_ = 0;
    if (cell_starts_[row_starts_.back()] == text_.size()) {
      cell_starts_.resize(row_starts_.back() + 1);
    } else {
      row_starts_.push_back(static_cast<Offset>(cell_starts_.size() - 1));
      lines_.push_back(static_cast<Offset>(open_line_));
    }
  }

  static void end_cell(void* bytes, std::size_t size, void* self) {
    static_cast<CsvRows*>(self)->add_cell({static_cast<const char*>(bytes), size});
  }
  static void end_row(int /*terminator*/, void* self) { static_cast<CsvRows*>(self)->close_row(); }

  std::string text_;
  List<Offset> cell_starts_{0};  ///< Into text_, with one more for the end.
  List<Offset> row_starts_{0};   ///< Into cell_starts_, with one more for the end.
  List<Offset> lines_;
  std::size_t bytes_in_row_ = 0;
  Index open_line_ = 0;
  Index faulty_line_ = 0;
  bool in_row_ = false;
};

}  // namespace rankwise::detail
