#pragma once

#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/io/output_file.hpp"

namespace rankwise::io {

/// Text as a CSV field. If a spreadsheet would take it for a formula, an apostrophe goes in front.
inline std::string csv_field(std::string_view text) {
  const bool is_formula = detail::trim(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
  if (!is_formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return std::string{text};
  std::string field = is_formula ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

/// A folder of labelled tables, which is made if it is missing.
class CsvFolder {
 public:
  explicit CsvFolder(std::filesystem::path folder) : folder_{make_folder(std::move(folder))} {}

  /// Writes NAME.csv. cell(row, column) gives text or a number; NaN leaves the cell empty.
  template <class Cell>
  void write(std::string_view name, std::string_view corner, const Labels& rows, const Labels& columns,
             const Cell& cell) const {
    write_file(folder_ / detail::concat(name, ".csv"), [&](std::ostream& out) {
      std::string line{corner};
      for (const std::string& column : columns) line += ',' + csv_field(column);
      out << line << '\n';
      for (Index r = 0; r < rows.count(); ++r) {
        line = csv_field(rows[r]);
        for (Index c = 0; c < columns.count(); ++c) append_cell(line += ',', cell(r, c));
        out << line << '\n';
      }
    });
  }

 private:
  static void append_cell(std::string& line, std::string_view text) { line += csv_field(text); }
  static void append_cell(std::string& line, double number) {
    if (!std::isnan(number)) detail::append(line, number);
  }

  std::filesystem::path folder_;
};

}  // namespace rankwise::io
