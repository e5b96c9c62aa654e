#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/read/csv_grid.hpp"
#include "rankwise/detail/io/read/records_columns.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"
#include "rankwise/detail/io/read/workbook.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/number_columns.hpp"
#include "rankwise/io/table_reader.hpp"

namespace rankwise::detail::record_columns {

/// Large files are nearly always as a program wrote them: a full row for each record, and plain numbers.
/// Those are split a block at a time, so that their text is never all in memory. CsvGrid judges the first
/// block. At anything unusual this gives up, and leaves the file, and every message, to CsvGrid.
class PlainStream {
 public:
  explicit PlainStream(Index block_bytes = 1 << 18) : block_bytes_{block_bytes} {}

  std::optional<Plan> read(const std::filesystem::path& path, const io::RecordsSpec& spec) {
    std::error_code fault;
    const auto bytes = static_cast<Index>(std::filesystem::file_size(path, fault));
    if (fault || bytes <= block_bytes_ || bytes > limits::file_bytes) return {};
    std::ifstream file{path, std::ios::binary};
    try {
      std::string_view lines = next_lines(file);
      if (!start(lines, spec, share(bytes, std::max<Index>(1, std::ssize(lines))))) return {};
      CsvSplitter splitter{layout_.separator, *this};
      for (; !lines.empty(); lines = next_lines(file)) {
        io::utf8_text(lines, {});
        if (!splitter.feed(lines) || !is_usual_) return {};
      }
      if (!splitter.finish()) return {};
    } catch (const InputError&) {
      return {};
    }
    if (!file.eof() || used_ < text_.size() || table_cells::names_a_summary(last_name_)) return {};
    return std::move(plan_);
  }

  const io::Layout& layout() const { return layout_; }

  void add_cell(std::string_view cell) {
    const Index position = position_++;
    is_usual_ &= position < by_position_.count();
    if (!is_usual_) return;
    ColumnReader* reader = by_position_[position];
    is_usual_ = reader != nullptr && reader->is_numeric() ? read_number(cell, *reader)
                                                          : read_word(cell, reader, position == 0);
  }

  void close_row() {
    cells_ += position_;
    is_usual_ &= (position_ == 0 || position_ == by_position_.count()) && cells_ <= limits::matrix_cells;
    position_ = 0;
  }

 private:
  /// The next whole lines, each ending in a line feed.
  std::string_view next_lines(std::ifstream& file) {
    text_.erase(0, used_);
    const std::size_t kept = text_.size();
    text_.resize(kept + static_cast<std::size_t>(block_bytes_));
    file.read(&text_[kept], block_bytes_);
    text_.resize(kept + static_cast<std::size_t>(file.gcount()));
    if (file.eof() && !text_.empty() && text_.back() != '\n') text_ += '\n';
    used_ = text_.rfind('\n') + 1;
    return std::string_view{text_}.substr(0, used_);
  }

  /// Takes the lines above the records.
  bool start(std::string_view& lines, const io::RecordsSpec& spec, double blocks) {
    if (is_workbook(lines)) return false;
    const io::CsvGrid head{lines, {}, grid_options(spec)};
    layout_ = head.layout();
    if (!layout_.encoding.empty()) return false;
    if (head.rows() < csv_layout::sampled_rows || head.line(0) != layout_.header_line + 1) return false;
    if (layout_.separator != ',' && layout_.separator != ';' && layout_.separator != '\t') return false;
    std::string_view header;
    for (Index line = 0; line < layout_.header_line; ++line) header = take_line(lines);
    if (std::ranges::count(header, layout_.separator) + 1 != head.columns()) return false;
    plan_ = plan(head, spec);
    settle_decimal_mark(head, spec);
    by_position_ = List<ColumnReader*>(head.columns());
    const double rows = std::min(1.1 * blocks * static_cast<double>(head.rows()),
                                 share(limits::matrix_cells, head.columns()));
    for (ColumnReader& reader : plan_.readers) {
      by_position_[reader.position()] = &reader;
      reader.column().values.reserve(static_cast<std::size_t>(rows));
    }
    return true;
  }

  /// Outside plain CSV, 1.234 is open to doubt unless the first block has shown the mark.
  void settle_decimal_mark(const io::CsvGrid& head, const io::RecordsSpec& spec) {
    const List<Index> numeric = plan_.numeric_positions();
    const io::NumberColumns numbers = io::read_numbers(head, numeric, {spec.decimal_mark});
    layout_.decimal_mark = numbers.decimal_mark;
    is_plain_csv_ = layout_.separator == ',' && layout_.decimal_mark == '.';
    has_shown_mark_ = (numbers.values.array() != numbers.values.array().floor()).any();
  }

  bool read_number(std::string_view cell, ColumnReader& reader) {
    if (!is_plain_csv_) {
      digits_ = cell;
      for (char& c : digits_) {
        if (c != '.' && c != ',') continue;
        if (!has_shown_mark_ || c != layout_.decimal_mark) return false;
        c = '.';
      }
      cell = digits_;
    }
    const std::optional<double> value = number_format::plain_number(cell);
    reader.column().values.push_back(value.value_or(0));
    return value.has_value();
  }

  bool read_word(std::string_view cell, ColumnReader* reader, bool is_first) {
    std::string_view word = csv_layout::unguarded(trim_typed(cell));
    if (may_compose(word)) word = composed_ = composed(word);
    if (is_first) last_name_ = word;
    return reader == nullptr || reader->add_level(word);
  }

  Index block_bytes_;
  Plan plan_;
  io::Layout layout_;
  bool is_plain_csv_ = false;
  bool has_shown_mark_ = false;
  bool is_usual_ = true;
  Index position_ = 0;  ///< Of the next cell in its row.
  std::string digits_;
  std::string composed_;
  List<ColumnReader*> by_position_;  ///< Null for a column that is not read.
  std::string text_;
  std::size_t used_ = 0;
  Index cells_ = 0;
  std::string last_name_;  ///< The first cell of the latest row, unless that is a number.
};

}  // namespace rankwise::detail::record_columns
