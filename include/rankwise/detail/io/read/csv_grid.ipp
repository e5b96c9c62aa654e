#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/csv_grid.hpp"
#include "rankwise/detail/io/read/csv_rows.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/workbook.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string describe(const Layout& layout) {
  using detail::concat;
  const char separator = layout.separator;
  const std::string separators = separator == ','    ? "commas"
                                 : separator == ';'  ? "semicolons"
                                 : separator == '\t' ? "tabs"
                                                     : detail::quote({&separator, 1});
  Labels parts;
  if (!layout.encoding.empty()) parts.push_back(layout.encoding);
  if (layout.sheet.empty()) {
    parts.push_back(
        concat("separated by ", separators, ", decimal ", layout.decimal_mark == ',' ? "comma" : "point"));
  } else {
    const Index sheets = layout.other_sheets.count() + 1;
    parts.push_back(concat("sheet ", detail::quote(layout.sheet), sheets > 1 ? concat(" of ", sheets) : ""));
  }
  if (layout.is_long) parts.emplace_back("long format");
  parts.push_back(layout.criteria_in_rows ? "criteria in rows"
                  : layout.has_header     ? concat("header on line ", layout.header_line)
                                          : "no header");
  if (const List<Index>& skipped = layout.skipped_lines; !skipped.empty())
    parts.push_back(
        concat(skipped.count() == 1 ? "line " : "lines ", detail::join(skipped, ", "), " skipped"));
  if (!layout.set_aside.empty())
    parts.push_back(detail::quote(detail::join(layout.set_aside, "', '")) + " set aside");
  return detail::join(parts, ", ");
}

}  // namespace rankwise::io

namespace rankwise::detail::csv_layout {

static_assert(sampled_rows / 2 > limits::rows_above_header, "most sampled rows must lie below the header");

/// Takes Excel's "sep=;" line, if the text starts with one, and gives its separator or else '\0'.
inline char take_declared_separator(std::string_view& text) {
  std::string_view rest = text;
  std::string_view line = take_line(rest);
  take(line, "\"");
  if (line.size() < 5 || lowercase(line.substr(0, 4)) != "sep=") return '\0';
  const char separator = line[4];
  if (separator == '"' || !(is_visible_ascii(separator) || separator == '\t')) return '\0';
  if (line.find_first_not_of(concat(separator, "\" \r\n"), 5) != std::string_view::npos) return '\0';
  text = rest;
  return separator;
}

/// The separator that splits the longest run of rows. Commas lose ties, since numbers and prose hold them.
inline char likely_separator(std::string_view text) {
  char best = ',';
  Index longest = 0;
  for (const char separator : {'\t', ';', ','}) {
    const CsvRows rows{text, separator, 1, sampled_rows};
    for (Index row = 0, run = 0; row < rows.count(); ++row) {
      const std::string_view first = rows.cell(row, 0);
      const bool only_aligns = separator == '\t' && (first.ends_with(',') || first.ends_with(';'));
      run = rows.filled_cells(row) > (first.empty() ? 0 : 1) && !only_aligns ? run + 1 : 0;
      if (run <= longest) continue;
      longest = run;
      best = separator;
    }
  }
  return best;
}

inline bool is_comment(const CsvRows& rows, Index row) {
  return rows.cell(row, 0).starts_with('#') && rows.cell(row, 0).size() > 1;
}

RANKWISE_INLINE bool looks_like_data(const CsvRows& rows, Index row, Index columns) {
  Index numbers = 0;
  for (Index column = 0; column < rows.width(row); ++column) {
    numbers += io::number_readings(rows.cell(row, column)).is_number() ? 1 : 0;
  }
  return 2 * numbers >= columns && rows.filled_cells(row) > 1 && !is_comment(rows, row);
}

RANKWISE_INLINE Index first_full_row(const CsvRows& rows) {
  const Index sampled = std::min(rows.count(), sampled_rows);
  std::map<Index, Index> rows_with;
  for (Index row = 0; row < sampled; ++row) {
    if (const Index filled = rows.filled_cells(row); filled > 1) ++rows_with[filled];
  }
  Index common = 1;
  for (Index most = 0; const auto& [filled, count] : rows_with) {
    if (count >= most) common = filled;
    most = std::max(most, count);
  }
  for (Index row = 0; row < sampled; ++row) {
    const Index filled = rows.filled_cells(row);
    const bool lacks_only_corner = filled == common - 1 && rows.cell(row, 0).empty();
    const bool is_full = is_comment(rows, row) ? filled == common : 2 * filled > common || lacks_only_corner;
    if (!is_full) continue;
    // Data right below a short row: that row is a header with names missing, not a title.
    const bool follows_header = row > 0 && rows.filled_cells(row - 1) > 1 && !is_comment(rows, row - 1);
    return follows_header && looks_like_data(rows, row, filled) ? row - 1 : row;
  }
  return 0;
}

RANKWISE_INLINE Index header_row(const CsvRows& rows, const io::GridOptions& options) {
  Index best = first_full_row(rows);
  if (!options.is_column_name) return best;
  Index best_score = 1;
  for (Index row = 0; row < std::min(rows.count(), limits::rows_above_header + 1); ++row) {
    Index score = is_comment(rows, row) ? 0 : 1;
    // The first cell does not count: it may be a title, or an alternative, with a column's name.
    for (Index column = 1; column < std::min(rows.width(row), limits::file_columns); ++column) {
      score += options.is_column_name(single_spaced(unguarded(rows.cell(row, column)))) ? 2 : 0;
    }
    if (score <= best_score) continue;
    best_score = score;
    best = row;
  }
  return best;
}

RANKWISE_INLINE void refuse_data_above(const CsvRows& rows, Index row, Index header, Index columns,
                                       const std::string& source) {
  if (!looks_like_data(rows, row, columns)) return;
  refuse(place(source, rows.line(row)), ": this looks like data, but the header is on line ",
         rows.line(header), "; move it below the header, or start it with '# ' if it is a note");
}

}  // namespace rankwise::detail::csv_layout

namespace rankwise::detail {

RANKWISE_INLINE SplitFile split_file(std::string_view bytes, const std::string& source,
                                     const io::GridOptions& options,
                                     std::optional<std::string> (*mend)(std::string_view)) {
  const Index max_rows = std::min(options.max_rows, limits::matrix_cells) + csv_layout::sampled_rows;
  SplitFile file{nullptr, source};
  if (is_workbook(bytes)) {
    Worksheet sheet = at_place(source, [&] { return read_worksheet(bytes, options.sheet, max_rows); });
    file.rows = std::make_shared<const CsvRows>(std::move(sheet.rows));
    file.layout = {.sheet = std::move(sheet.name), .other_sheets = std::move(sheet.others)};
    return file;
  }
  if (!options.sheet.empty()) refuse(source, ": a sheet is named, but this is no workbook");
  const DecodedText decoded{bytes, source, options.encoding};
  file.layout.encoding = decoded.encoding();
  const std::optional<std::string> mended = mend != nullptr ? mend(decoded.text()) : std::nullopt;
  std::string_view text = mended ? *mended : decoded.text();
  file.rows = at_place(source, [&] {
    const char declared = csv_layout::take_declared_separator(text);
    file.layout.separator = declared != '\0' ? declared : csv_layout::likely_separator(text);
    return std::make_shared<const CsvRows>(text, file.layout.separator, declared != '\0' ? 2 : 1, max_rows);
  });
  if (file.rows->faulty_line() != 0) {
    refuse(place(source, file.rows->faulty_line()),
           ": a cell's opening quote is not closed, or text follows its closing quote; put the "
           "whole cell in quotes and double those within it");
  }
  if (file.rows->count() == 0) refuse(source, ": the file is empty");
  return file;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE CsvGrid::CsvGrid(std::string_view text, const std::string& source, const GridOptions& options)
    : CsvGrid{detail::split_file(text, source, options), options} {}

RANKWISE_INLINE CsvGrid::CsvGrid(const detail::SplitFile& file, const GridOptions& options)
    : source_{file.source}, layout_{file.layout}, rows_{file.rows} {
  first_row_ = (file.starts_with_header ? 0 : detail::csv_layout::header_row(*rows_, options)) + 1;
  row_count_ = rows_->count() - first_row_;
  layout_.header_line = rows_->line(first_row_ - 1);
  if (rows() > options.max_rows) {
    detail::refuse(place(options.max_rows), ": too many ", options.rows_are, " (the limit is ",
                   options.max_rows, ")");
  }
  find_columns();
  skip_notes();
}

RANKWISE_INLINE std::string_view CsvGrid::cell(Index row, Index column) const {
  return detail::csv_layout::unguarded(rows_->cell(first_row_ + row, kept_[column]));
}

RANKWISE_INLINE Index CsvGrid::line(Index row) const { return rows_->line(first_row_ + row); }

RANKWISE_INLINE bool CsvGrid::overhangs(Index row) const {
  return layout_.sheet.empty() && rows_->width(first_row_ + row) > rows_->width(first_row_ - 1);
}

RANKWISE_INLINE std::string CsvGrid::header_place() const {
  return detail::place(source_, layout_.header_line);
}

RANKWISE_INLINE std::string CsvGrid::place(Index row) const { return detail::place(source_, line(row)); }

RANKWISE_INLINE std::string CsvGrid::place(Index row, Index column) const {
  const std::string line = detail::place(source_, rows_->line(first_row_ + row, kept_[column]));
  if (layout_.criteria_in_rows || layout_.is_long)
    return detail::concat(line, ": ", detail::quote(header_[column]), " of ", detail::quote(cell(row, 0)));
  return detail::concat(line, ": column ", detail::quote(header_[column]));
}

RANKWISE_INLINE void CsvGrid::find_columns() {
  const Index header = first_row_ - 1;
  detail::at_place(header_place(), [&] {
    limits::require(header, limits::rows_above_header, "rows above the header");
    limits::require(rows_->width(header), limits::file_columns, "columns");
  });
  Index first = rows_->width(header);
  for (Index row = header; row < rows_->count(); ++row) {
    for (Index column = 0; column < std::min(first, rows_->width(row)); ++column) {
      if (!rows_->cell(row, column).empty()) first = column;
    }
  }
  for (Index column = first; column < rows_->width(header); ++column) {
    if (column != first && rows_->cell(header, column).empty()) continue;
    kept_.push_back(column);
    header_.push_back(detail::single_spaced(detail::csv_layout::unguarded(rows_->cell(header, column))));
  }
  for (Index row = first_row_; row < rows_->count(); ++row) {
    if (first + columns() == rows_->width(header) && rows_->width(row) <= rows_->width(header)) continue;
    for (Index column = first + 1; column < rows_->width(row); ++column) {
      if (!rows_->cell(header, column).empty() || rows_->cell(row, column).empty()) continue;
      detail::refuse(detail::place(source_, rows_->line(row)), ": ", detail::quote(rows_->cell(row, column)),
                     " stands in column ", column + 1, ", which has no name in the header on line ",
                     layout_.header_line, "; name the column",
                     layout_.sheet.empty()
                         ? detail::concat(", or put any cell that holds a ",
                                          detail::quote({&layout_.separator, 1}), " in double quotes")
                         : "");
    }
  }
}

RANKWISE_INLINE void CsvGrid::skip_notes() {
  for (Index row = 0; row < first_row_ - 1; ++row) {
    detail::csv_layout::refuse_data_above(*rows_, row, first_row_ - 1, columns(), source_);
    layout_.skipped_lines.push_back(rows_->line(row));
  }
}

RANKWISE_INLINE CsvGrid read_grid(const std::filesystem::path& path, const GridOptions& options) {
  return {read_file(path), path.string(), options};
}

}  // namespace rankwise::io
