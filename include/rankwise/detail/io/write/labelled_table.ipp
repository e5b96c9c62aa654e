#pragma once

#include <cmath>
#include <iterator>
#include <ostream>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/digit_cache.hpp"
#include "rankwise/io/labelled_table.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string TableCell::text() const {
  if (const auto* number = std::get_if<double>(&value_))
    return std::isinf(*number) ? "unbounded" : fixed(*number);
  if (const auto* whole = std::get_if<std::int64_t>(&value_)) return concat(*whole);
  const auto* words = std::get_if<std::string>(&value_);
  return words != nullptr ? *words : std::string{};
}

RANKWISE_INLINE LabelledTable::LabelledTable(std::string name, std::string corner, Labels rows,
                                             const Labels& columns, Cells cell)
    : LabelledTable{std::move(name), columns, rows.count(), std::move(cell)} {
  header_.insert(header_.begin(), std::move(corner));
  row_labels_ = std::move(rows);
}

RANKWISE_INLINE LabelledTable::LabelledTable(std::string name, Labels header, Index rows, Cells cell)
    : name_{std::move(name)}, header_{std::move(header)}, made_rows_{rows}, cell_{std::move(cell)} {}

RANKWISE_INLINE LabelledTable::LabelledTable(std::string name, Labels header)
    : LabelledTable{std::move(name), std::move(header), 0, {}} {}

RANKWISE_INLINE void LabelledTable::add(List<TableCell> row) {
  if (row.count() > columns())
    detail::refuse("a row of ", row.count(), " cells does not fit under ", counted(columns(), "heading"));
  row.resize(header_.size());
  added_.push_back(std::move(row));
}

RANKWISE_INLINE LabelledTable& LabelledTable::align(std::string alignment) {
  alignment_ = std::move(alignment);
  return *this;
}

RANKWISE_INLINE bool LabelledTable::is_left(Index column) const {
  return column < std::ssize(alignment_) && alignment_[static_cast<std::size_t>(column)] == 'l';
}

RANKWISE_INLINE TableCell LabelledTable::operator()(Index row, Index column) const {
  if (row >= made_rows_) return added_[row - made_rows_][column];
  if (row_labels_.empty()) return cell_(row, column);
  return column == 0 ? TableCell{row_labels_[row]} : cell_(row, column - 1);
}

RANKWISE_INLINE void append(Tables& tables, Tables more) {
  tables.insert(tables.end(), std::move_iterator{more.begin()}, std::move_iterator{more.end()});
}

RANKWISE_INLINE std::string csv_field(std::string_view text, char separator) {
  const bool is_formula = detail::trim(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
  const bool is_plain = text.find_first_of(",;\"\t\r\n") == std::string_view::npos &&
                        text.find(separator) == std::string_view::npos;
  if (!is_formula && is_plain) return std::string{text};
  std::string field = is_formula ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

RANKWISE_INLINE void write_csv(std::ostream& out, const LabelledTable& table, const CsvDialect& dialect) {
  const auto [separator, decimal_mark, has_byte_order_mark] = dialect;
  std::string line = has_byte_order_mark ? "\uFEFF" : "";
  for (Index c = 0; c < table.columns(); ++c)
    line.append(c > 0 ? 1 : 0, separator) += csv_field(table.header()[c], separator);
  out << line << '\n';
  detail::DigitCache digits;
  for (Index r = 0; r < table.rows(); ++r) {
    line.clear();
    for (Index c = 0; c < table.columns(); ++c) {
      if (c > 0) line += separator;
      const TableCell cell = table(r, c);
      if (const auto* number = std::get_if<double>(&cell.value())) {
        const std::size_t start = line.size();
        digits.append(line, *number);
        const std::size_t point = decimal_mark == '.' ? std::string::npos : line.find('.', start);
        if (point == std::string::npos) continue;
        line[point] = decimal_mark;
        if (decimal_mark == separator) line.insert(start, 1, '"') += '"';
      } else if (const auto* whole = std::get_if<std::int64_t>(&cell.value())) {
        detail::append(line, *whole);
      } else if (const auto* text = std::get_if<std::string>(&cell.value())) {
        line += csv_field(*text, separator);
      }
    }
    out << line << '\n';
  }
}

RANKWISE_INLINE List<NamedFile> csv_files(Tables tables, const CsvDialect& dialect) {
  List<NamedFile> files;
  for (LabelledTable& table : tables) {
    NamedFile& file = files.emplace_back();
    file.name = table.name() + ".csv";
    file.write = [kept = std::move(table), dialect](std::ostream& out) { write_csv(out, kept, dialect); };
  }
  return files;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, Tables tables,
                               const CsvDialect& dialect) {
  write_folder(folder, csv_files(std::move(tables), dialect));
}

}  // namespace rankwise::io
