#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "rankwise/core/names.hpp"
#include "rankwise/io/csv_dialect.hpp"
#include "rankwise/io/output_file.hpp"

// A result lists its tables once, in a function `tables_of`, and each format is written once over them.
//
//     io::Tables tables{{"pwi", "alternative", names, names, [&](Index a, Index b) { return wins(a, b); }}};
//     tables.emplace_back("notes", Labels{"topic", "value"}).add({"seed", 7});
//     io::write_csv("results", tables);
//
// write_text() in text_table.hpp and HtmlPage::table() show a table to people.
namespace rankwise::io {

/// Text, a number, or nothing. A bool is 1 or 0, and NaN and an empty optional are nothing.
class TableCell {
 public:
  using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

  TableCell() = default;
  TableCell(std::string text) : value_{std::move(text)} {}
  TableCell(std::string_view text) : value_{std::string{text}} {}
  TableCell(const char* text) : value_{std::string{text}} {}
  TableCell(double number) : value_{std::isnan(number) ? Value{} : Value{number}} {}
  template <std::integral Whole>
  TableCell(Whole number)
      : value_{std::unsigned_integral<Whole> && static_cast<std::int64_t>(number) < 0
                   ? Value{std::to_string(number)}
                   : Value{static_cast<std::int64_t>(number)}} {}
  template <class T>
  TableCell(const std::optional<T>& maybe) : TableCell{maybe ? TableCell{*maybe} : TableCell{}} {}

  const Value& value() const { return value_; }

  /// As people see it: a fraction has three decimals. A cell that needs another form holds it as text.
  std::string text() const;

 private:
  Value value_;
};

/// A header, and rows of cells under it. Cells that come from a function are made only as they are written,
/// so a table costs no memory for them, and whatever the function refers to must outlive the table.
class LabelledTable {
 public:
  using Cells = std::function<TableCell(Index row, Index column)>;

  /// A matrix with a label before each row. `corner` heads those labels, and `cell` counts its columns from
  /// the first after them.
  LabelledTable(std::string name, std::string corner, Labels rows, const Labels& columns, Cells cell);

  /// A table whose every cell comes from `cell`.
  LabelledTable(std::string name, Labels header, Index rows, Cells cell);

  /// A table to fill by add(). One that only people see needs no name.
  LabelledTable(std::string name, Labels header);

  /// Appends a row. If it is shorter than the header, the other cells are empty. Throws if it is longer.
  void add(List<TableCell> row);

  /// Sets an 'l' or 'r' for each column, for people. Further columns go right, and the default is "l".
  LabelledTable& align(std::string alignment);

  /// The name of its file or sheet, without an extension.
  const std::string& name() const { return name_; }
  const Labels& header() const { return header_; }
  Index rows() const { return made_rows_ + added_.count(); }
  Index columns() const { return header_.count(); }
  bool is_left(Index column) const;

  /// Columns count as in the header.
  TableCell operator()(Index row, Index column) const;

 private:
  std::string name_;
  Labels header_;
  Labels row_labels_;
  Index made_rows_ = 0;
  Cells cell_;
  List<List<TableCell>> added_;
  std::string alignment_ = "l";
};

using Tables = List<LabelledTable>;

/// Moves `more` to the end of `tables`.
void append(Tables& tables, Tables more);

/// Text as a CSV field. If a spreadsheet would take it for a formula, an apostrophe goes in front.
std::string csv_field(std::string_view text, char separator = ',');

/// Numbers get the shortest digits that read back the same.
void write_csv(std::ostream& out, const LabelledTable& table, const CsvDialect& dialect = {});

/// NAME.csv for each table, for write_folder() or RunFiles.
List<NamedFile> csv_files(Tables tables, const CsvDialect& dialect = {});

/// Makes these tables the results in `folder`, in place of any earlier ones: see write_folder().
void write_csv(const std::filesystem::path& folder, Tables tables, const CsvDialect& dialect = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/labelled_table.ipp"
#endif
