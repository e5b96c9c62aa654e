#pragma once

#include <csv.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <new>
#include <string>
#include <string_view>

#include "rankwise/core/limits.hpp"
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
    text_.reserve(static_cast<std::size_t>(std::min(std::ssize(text), long_row_bytes * max_rows)));
    // libcsv counts no lines, so it is given one at a time.
    for (Index line = first_line; !text.empty() && count() < max_rows; ++line) {
      const bool starts_row = bytes_in_row_ == 0;
      if (starts_row && take(text, "\n")) continue;
      if (starts_row) open_line_ = line;
      const std::string_view piece = take_line(text);
      make_room(piece, separator);
      if (!parser.feed(piece, *this)) {
        faulty_line_ = open_line_;
        return;
      }
    }
    if (!parser.finish(*this)) faulty_line_ = open_line_;
  }

  Index count() const { return lines_.count(); }
  Index line(Index row) const { return static_cast<Index>(lines_[row]); }
  Index width(Index row) const { return static_cast<Index>(row_starts_[row + 1] - row_starts_[row]); }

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

 private:
  using Offset = std::uint32_t;
  static_assert(limits::file_bytes < std::numeric_limits<Offset>::max());

  /// Only for reserving memory: rows may be longer.
  static constexpr Index long_row_bytes = 1'000;

  class Parser {
   public:
    explicit Parser(char separator) : blanks_{separator == '\t' ? " " : " \t"} {
      csv_init(&state_, strict);
      csv_set_delim(&state_, static_cast<unsigned char>(separator));
      csv_set_blk_size(&state_, std::size_t{1} << 20);  // Its buffer grows by this much, not by doubling.
    }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser() { csv_free(&state_); }

    /// Lax parsing would let a stray opening quote swallow rows, and strict parsing refuses the inch mark
    /// in an unquoted 27" screen. So it is strict but for such marks. False at any other misplaced quote.
    bool feed(std::string_view line, CsvRows& rows) {
      for (std::size_t done = parse(line, rows); done < line.size(); done += parse(line.substr(done), rows)) {
        if (csv_error(&state_) != CSV_EPARSE) throw std::bad_alloc{};
        const std::size_t before = line.substr(0, done).find_last_not_of(blanks_);
        const bool follows_closing_quote = before == std::string_view::npos || line[before] == '"';
        if (follows_closing_quote) return false;
        // All the marks in a row go at once, or the second would seem to follow a closing quote.
        std::size_t end = done;
        while (end < line.size() && (line[end] == '"' || blanks_.find(line[end]) != std::string_view::npos))
          ++end;
        csv_set_opts(&state_, lax);
        done += parse(line.substr(done, end - done), rows);
        csv_set_opts(&state_, strict);
      }
      return true;
    }

    bool finish(CsvRows& rows) { return csv_fini(&state_, end_cell, end_row, &rows) == 0; }

   private:
    static constexpr unsigned char lax = CSV_REPALL_NL;
    static constexpr unsigned char strict = lax | CSV_STRICT | CSV_STRICT_FINI;

    /// How many bytes came before a fault, or else all.
    std::size_t parse(std::string_view text, CsvRows& rows) {
      return csv_parse(&state_, text.data(), text.size(), end_cell, end_row, &rows);
    }

    std::string_view blanks_;
    csv_parser state_{};
  };

  /// Allocates for a line ahead of the callbacks, since no exception may pass through C.
  void make_room(std::string_view line, char separator) {
    const auto grow = [](auto& items, std::size_t needed) {
      if (needed > items.capacity()) items.reserve(std::max(needed, 2 * items.capacity()));
    };
    // A short line's length bounds its cells closely enough, which saves a pass over it.
    Index cells = cell_starts_.count() + std::ssize(line);
    if (std::ssize(line) > long_row_bytes || cells > limits::matrix_cells)
      cells = cell_starts_.count() + std::count(line.begin(), line.end(), separator);
    limits::require(cells, limits::matrix_cells, "cells");
    bytes_in_row_ += line.size();
    grow(text_, text_.size() + bytes_in_row_);
    grow(cell_starts_, static_cast<std::size_t>(cells) + 1);
    grow(row_starts_, row_starts_.size() + 1);
    grow(lines_, lines_.size() + 1);
  }

  void add_cell(std::string_view cell) {
    const bool is_trimmed = !cell.empty() && is_visible_ascii(cell.front()) && is_visible_ascii(cell.back());
    text_ += is_trimmed ? cell : trim_typed(cell);
    cell_starts_.push_back(static_cast<Offset>(text_.size()));
  }

  void close_row() {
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
  std::size_t bytes_in_row_ = 0;  ///< Of a row that has not ended yet.
  Index open_line_ = 0;
  Index faulty_line_ = 0;
};

}  // namespace rankwise::detail
