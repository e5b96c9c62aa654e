#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/detail/io/read/workbook.hpp"
#include "rankwise/detail/io/read/zipped_xml.hpp"

namespace rankwise::detail::xlsx {

inline constexpr std::string_view zip_signature = "PK\x03\x04";
/// Of the container that holds both an old .xls and an encrypted .xlsx.
inline constexpr std::string_view compound_signature = "\xD0\xCF\x11\xE0";
inline constexpr Index last_column = 16'384;
inline constexpr Index last_line = 1'048'576;

/// -1 unless the text starts with one.
inline Index whole_number(std::string_view text) {
  Index number = -1;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

enum class Shown : std::uint8_t { number, percent, date };

inline Shown shown_by_built_in(Index id) {
  if (id == 9 || id == 10) return Shown::percent;
  return (id >= 14 && id <= 17) || id == 22 ? Shown::date : Shown::number;
}

inline Shown shown_by_code(std::string_view code) {
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    const char c = code[at];
    if (c == '%') return Shown::percent;
    if (c == 'y' || c == 'Y' || c == 'd' || c == 'D') return Shown::date;
    if (c == '\\' || c == '_' || c == '*') ++at;
    if (c == '"' || c == '[') at = std::min(code.find(c == '[' ? ']' : c, at + 1), code.size());
  }
  return Shown::number;
}

/// With the 15 digits that a spreadsheet works to.
inline std::string number_text(double value) {
  constexpr int spreadsheet_digits = 15;
  std::array<char, 32> digits{};
  char* const first = digits.data();
  return with_one_reading({first, std::to_chars(first, first + digits.size(), value,
                                                std::chars_format::general, spreadsheet_digits)
                                      .ptr});
}

/// A date must not pass for a number.
inline std::string date_text(double serial, bool counts_from_1904) {
  using namespace std::chrono;
  constexpr double last_serial = 2'958'465;
  if (serial < 0 || serial > last_serial) return "#NUM!";
  const sys_days start = counts_from_1904 ? 1904y / January / 1 : 1899y / December / 30;
  const year_month_day date{start + days{static_cast<int>(serial)}};
  const auto two_digits = [](unsigned number) { return concat(number < 10 ? "0" : "", number); };
  return concat(static_cast<int>(date.year()), '-', two_digits(static_cast<unsigned>(date.month())), '-',
                two_digits(static_cast<unsigned>(date.day())));
}

/// Collects a text that may come in runs, less its phonetic guide.
class RichText {
 public:
  void start(std::string_view name) { is_phonetic_ |= name == "rPh"; }

  void end(std::string_view name, std::string_view text) {
    constexpr Index longest_text = 1 << 20;
    if (name == "rPh") is_phonetic_ = false;
    if (name == "t" && !is_phonetic_) text_ += text;
    limits::require(std::ssize(text_), longest_text, "bytes in a cell");
  }

  std::string take() {
    constexpr std::string_view escaped_return = "_x000D_";
    for (auto at = text_.find(escaped_return); at != std::string::npos; at = text_.find(escaped_return, at))
      text_.replace(at, escaped_return.size(), escaped_return.size(), ' ');
    return composed(std::exchange(text_, {}));
  }

 private:
  std::string text_;
  bool is_phonetic_ = false;
};

class Workbook {
 public:
  struct Sheet {
    std::string name;
    std::string part;
    bool is_hidden = false;
  };

  explicit Workbook(std::string_view bytes) : zip_{bytes} {
    if (zip_.has("content.xml")) refuse("this is an OpenDocument file; save it as .xlsx or CSV");
    if (zip_.has("xl/workbook.bin")) refuse("this is a binary workbook (.xlsb); save it as .xlsx or CSV");
    if (!zip_.has("xl/workbook.xml")) refuse("this zip archive is no workbook; give an .xlsx or CSV file");
    std::map<std::string, std::string, std::less<>> sheet_parts;
    std::string strings_part;
    std::string styles_part;
    zip_.parse("xl/_rels/workbook.xml.rels", [&](const XmlTag& tag) {
      const std::string part =
          (std::filesystem::path{"/xl"} / tag["Target"]).lexically_normal().relative_path().generic_string();
      if (tag["Type"].ends_with("/worksheet")) sheet_parts.emplace(tag["Id"], part);
      if (tag["Type"].ends_with("/sharedStrings")) strings_part = part;
      if (tag["Type"].ends_with("/styles")) styles_part = part;
      limits::require(std::ssize(sheet_parts), limits::workbook_sheets, "sheets");
    });
    zip_.parse("xl/workbook.xml", [&](const XmlTag& tag) {
      const auto is_set = [&](std::string_view name) { return tag[name] == "1" || tag[name] == "true"; };
      counts_from_1904_ |= is_set("date1904");
      awaits_calculation_ |= is_set("fullCalcOnLoad");
      const auto part = sheet_parts.find(tag["id"]);
      if (tag.name != "sheet" || part == sheet_parts.end()) return;
      sheets_.push_back(
          {composed(tag["name"]), part->second, !tag["state"].empty() && tag["state"] != "visible"});
      sheet_parts.erase(part);
    });
    if (zip_.has(styles_part)) read_styles(styles_part);
    if (zip_.has(strings_part)) read_strings(strings_part);
  }

  const List<Sheet>& sheets() const { return sheets_; }

  CsvRows read(const Sheet& sheet, Index max_rows) {
    rows_ = {};
    line_ = 0;
    zip_.parse(
        sheet.part, [&](const XmlTag& tag) { start(tag); },
        [&](std::string_view name, std::string_view text) {
          end(name, text);
          if (rows_.count() >= max_rows) zip_.stop();
        });
    return std::move(rows_);
  }

 private:
  /// The cell that is being read.
  struct Cell {
    std::string type = {};
    Shown shown = Shown::number;
    bool has_formula = false;
    std::string value = {};
  };

  void read_styles(const std::string& part) {
    constexpr Index most_formats = 1 << 16;
    std::map<Index, Shown> custom;
    bool in_cell_formats = false;
    zip_.parse(
        part,
        [&](const XmlTag& tag) {
          const Index id = whole_number(tag["numFmtId"]);
          if (tag.name == "numFmt") custom.emplace(id, shown_by_code(tag["formatCode"]));
          limits::require(std::ssize(custom), most_formats, "number formats");
          in_cell_formats |= tag.name == "cellXfs";
          if (tag.name == "xf" && in_cell_formats)
            styles_.push_back(custom.contains(id) ? custom[id] : shown_by_built_in(id));
        },
        [&](std::string_view name, std::string_view) { in_cell_formats &= name != "cellXfs"; });
  }

  void read_strings(const std::string& part) {
    zip_.parse(
        part, [&](const XmlTag& tag) { rich_.start(tag.name); },
        [&](std::string_view name, std::string_view text) {
          rich_.end(name, text);
          if (name != "si") return;
          strings_ += rich_.take();
          require_text(std::ssize(strings_));
          limits::require(string_starts_.count(), limits::workbook_cells, "texts");
          string_starts_.push_back(static_cast<std::uint32_t>(strings_.size()));
        });
  }

  static void require_text(Index bytes) {
    limits::require(bytes, limits::workbook_text_bytes, "bytes of text in the workbook's cells");
  }

  void start(const XmlTag& tag) {
    rich_.start(tag.name);
    in_data_ |= tag.name == "sheetData";
    if (!in_data_) return;
    if (tag.name == "row") {
      const Index line = tag["r"].empty() ? line_ + 1 : whole_number(tag["r"]);
      if (line <= line_ || line > last_line) ZippedXml::refuse_damage("its rows are out of order");
      rows_.open_row(line_ = line);
      column_ = columns_added_ = 0;
    } else if (tag.name == "c") {
      std::string_view address = tag["r"];
      const Index column = address.empty() ? column_ + 1 : take_address(address).column;
      if (column <= column_ || column > last_column) ZippedXml::refuse_damage("its cells are out of order");
      column_ = column;
      const Index style = std::max<Index>(0, whole_number(tag["s"]));
      cell_ = {std::string{tag["t"]}, style < styles_.count() ? styles_[style] : Shown::number};
    } else if (tag.name == "f") {
      cell_.has_formula = true;
    }
  }

  void end(std::string_view name, std::string_view text) {
    rich_.end(name, text);
    in_data_ &= name != "sheetData";
    if (!in_data_) return;
    if (name == "v") cell_.value = text;
    if (name == "is") cell_.value = rich_.take();
    if (name == "row") rows_.close_row();
    if (name != "c") return;
    const std::string shown = cell_text();
    if (shown.empty()) return;
    limits::require(cells_ += column_ - columns_added_, limits::workbook_cells, "cells in the workbook");
    require_text(text_bytes_ += std::ssize(shown));
    while (++columns_added_ < column_) rows_.add_cell({});
    rows_.add_cell(shown);
  }

  std::string cell_text() const {
    const auto& [type, shown, has_formula, value] = cell_;
    // Programs that cannot calculate store nothing, or a 0 and a request to calculate on opening.
    const bool lacks_value = value.empty() ? type != "str" : value == "0" && awaits_calculation_;
    if (has_formula && lacks_value) return std::string{uncomputed_formula};
    if (value.empty()) return {};
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (type == "s") {
      const Index at = whole_number(value);
      if (at < 0 || at >= string_starts_.count() - 1) ZippedXml::refuse_damage("a cell's text is missing");
      return strings_.substr(string_starts_[at], string_starts_[at + 1] - string_starts_[at]);
    }
    const auto number = type.empty() || type == "n" ? number_format::plain_number(value) : std::nullopt;
    if (!number) return composed(value);
    if (shown == Shown::date) return date_text(*number, counts_from_1904_);
    return shown == Shown::percent ? number_text(100 * *number) + '%' : number_text(*number);
  }

  ZippedXml zip_;
  List<Sheet> sheets_;
  bool counts_from_1904_ = false;
  bool awaits_calculation_ = false;
  List<Shown> styles_;
  std::string strings_;
  List<std::uint32_t> string_starts_{0};
  RichText rich_;
  CsvRows rows_;
  Cell cell_;
  bool in_data_ = false;  ///< What follows the cells has rows too, and is read only for the checksum.
  Index line_ = 0;
  Index column_ = 0;
  Index columns_added_ = 0;
  Index cells_ = 0;
  Index text_bytes_ = 0;
};

}  // namespace rankwise::detail::xlsx

namespace rankwise::detail {

RANKWISE_INLINE std::string_view spreadsheet_error(std::string_view cell) {
  constexpr std::array<std::string_view, 9> errors{"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!", "#NUM!",
                                                   "#REF!",   "#VALUE!", "#SPILL!", "#CALC!"};
  if (!cell.starts_with('#')) return {};
  if (cell == uncomputed_formula)
    return "stands for a formula with no stored value; open the workbook in a spreadsheet, recalculate and "
           "save it";
  return std::ranges::count(errors, cell) > 0
             ? "is not a finite number but a spreadsheet's error; mend the cell's formula"
             : "";
}

RANKWISE_INLINE bool is_workbook(std::string_view bytes) {
  return bytes.starts_with(xlsx::zip_signature) || bytes.starts_with(xlsx::compound_signature);
}

RANKWISE_INLINE Worksheet read_worksheet(std::string_view bytes, const std::string& name, Index max_rows) {
  using namespace std::string_view_literals;
  if (bytes.starts_with(xlsx::compound_signature)) {
    const bool is_encrypted = bytes.find("E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k"sv) != std::string_view::npos;
    refuse(is_encrypted ? "the workbook is encrypted; save it without a password"
                        : "this is an old binary workbook (.xls); save it as .xlsx or CSV");
  }
  xlsx::Workbook book{bytes};
  Worksheet found;
  Labels all;
  for (const auto& sheet : book.sheets()) {
    all.push_back(sheet.name);
    const bool is_wanted = name.empty() ? !sheet.is_hidden : folded(trim(sheet.name)) == folded(trim(name));
    if (is_wanted && found.rows.count() == 0) {
      found.rows = book.read(sheet, max_rows);
      found.name = sheet.name;
    } else if (!sheet.is_hidden) {
      found.others.push_back(sheet.name);
    }
  }
  if (found.name.empty() && !name.empty())
    refuse("there is no sheet ", quote(name), " (there are ", quote(join(all, ", ")), ")",
           suggestion(name, all));
  if (found.rows.count() == 0)
    refuse(name.empty() ? "the workbook" : "the sheet " + quote(name), " is empty");
  return found;
}

RANKWISE_INLINE CellAddress take_address(std::string_view& text) {
  constexpr int most_letters = 4;
  CellAddress address;
  for (int letters = 0; letters < most_letters && !text.empty() && is_letter(text.front()); ++letters) {
    address.column = 26 * address.column + (text.front() - (text.front() >= 'a' ? 'a' : 'A') + 1);
    text.remove_prefix(1);
  }
  address.line = std::max<Index>(0, xlsx::whole_number(take_digits(text)));
  return address;
}

RANKWISE_INLINE std::string column_letters(Index column) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
  return letters;
}

}  // namespace rankwise::detail
