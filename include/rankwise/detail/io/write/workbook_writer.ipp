#pragma once

#include <unistd.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <new>
#include <ostream>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/io/workbook_writer.hpp"

namespace rankwise::detail {

/// Only this class sees libxlsxwriter, which writes to a path and to nothing else.
class WorkbookDraft {
 public:
  WorkbookDraft()
      : folder_{std::filesystem::temp_directory_path().string()}, path_{folder_ + "/rankwise-XXXXXX"} {
    const int descriptor = ::mkstemp(path_.data());
    if (descriptor < 0) throw Error{folder_ + ": no temporary file can be made here for the workbook"};
    ::close(descriptor);
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    options.tmpdir = folder_.data();
    book_ = workbook_new_opt(path_.c_str(), &options);
  }
  WorkbookDraft(const WorkbookDraft&) = delete;
  WorkbookDraft& operator=(const WorkbookDraft&) = delete;
  ~WorkbookDraft() {
    if (book_ != nullptr) workbook_close(book_);
    ::unlink(path_.c_str());
  }

  void add(const io::LabelledTable& table) {
    if (book_ == nullptr) throw std::bad_alloc{};
    // Where a name cannot be a sheet's, the sheet is numbered.
    const bool has_name =
        !table.name().empty() && workbook_validate_sheet_name(book_, table.name().c_str()) == LXW_NO_ERROR;
    lxw_worksheet* sheet = workbook_add_worksheet(book_, has_name ? table.name().c_str() : nullptr);
    lxw_format* bold = workbook_add_format(book_);
    if (sheet == nullptr || bold == nullptr) require(LXW_ERROR_CREATING_TMPFILE);
    format_set_bold(bold);
    worksheet_freeze_panes(sheet, 1, 1);
    for (Index c = 0; c < table.columns(); ++c) {
      const auto column = static_cast<lxw_col_t>(c);
      require(worksheet_set_column(sheet, column, column, width_of(table, c), nullptr));
    }
    for (Index c = 0; c < table.columns(); ++c)
      require(worksheet_write_string(sheet, 0, static_cast<lxw_col_t>(c), table.header()[c].c_str(), bold));
    for (Index r = 0; r < table.rows(); ++r) {
      for (Index c = 0; c < table.columns(); ++c)
        require(write(sheet, static_cast<lxw_row_t>(r + 1), static_cast<lxw_col_t>(c), table(r, c)));
    }
  }

  void copy_to(std::ostream& out) {
    if (book_ == nullptr) throw std::bad_alloc{};
    require(workbook_close(std::exchange(book_, nullptr)));
    out << std::ifstream{path_, std::ios::binary}.rdbuf();
  }

 private:
  static void require(lxw_error status) {
    if (status != LXW_NO_ERROR)
      throw Error{concat("the workbook could not be written: ", lxw_strerror(status))};
  }

  static double width_of(const io::LabelledTable& table, Index column) {
    constexpr Index rows_measured = 100;
    constexpr Index narrowest = 9;
    constexpr Index widest = 60;
    Index width = display_width(table.header()[column]);
    for (Index r = 0; r < std::min(table.rows(), rows_measured); ++r)
      width = std::max(width, display_width(table(r, column).text()));
    return static_cast<double>(std::clamp(width + 2, narrowest, widest));
  }

  /// A sheet has no infinity, and would round a whole number beyond 15 digits, so those are text.
  static lxw_error write(lxw_worksheet* sheet, lxw_row_t row, lxw_col_t column, const io::TableCell& cell) {
    constexpr std::int64_t exact = 1'000'000'000'000'000;
    if (const auto* number = std::get_if<double>(&cell.value()); number != nullptr && std::isfinite(*number))
      return worksheet_write_number(sheet, row, column, *number, nullptr);
    if (const auto* whole = std::get_if<std::int64_t>(&cell.value());
        whole != nullptr && -exact < *whole && *whole < exact)
      return worksheet_write_number(sheet, row, column, static_cast<double>(*whole), nullptr);
    const auto* number = std::get_if<double>(&cell.value());
    return worksheet_write_string(sheet, row, column,
                                  (number != nullptr ? concat(*number) : cell.text()).c_str(), nullptr);
  }

  std::string folder_;
  std::string path_;
  lxw_workbook* book_ = nullptr;
};

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE void write_xlsx(std::ostream& out, const Tables& tables) {
  for (const LabelledTable& table : tables) {
    if (table.rows() < LXW_ROW_MAX && table.columns() <= LXW_COL_MAX) continue;
    detail::refuse("the table ", detail::quote(table.name()), " has ", table.rows(), " rows and ",
                   table.columns(), " columns, more than a sheet holds; write it as CSV");
  }
  detail::WorkbookDraft draft;
  for (const LabelledTable& table : tables) draft.add(table);
  draft.copy_to(out);
}

}  // namespace rankwise::io
