#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/io/grid_options.hpp"

namespace rankwise::detail {
class CsvRows;
struct SplitFile;
}  // namespace rankwise::detail

namespace rankwise::io {

/// Puts it in words: "separated by semicolons, decimal comma, header on line 3, line 1 skipped"
std::string describe(const Layout& layout);

/// A delimited text, or a sheet of an .xlsx workbook, as a header and rows of trimmed cells, less its title,
/// empty rows and empty columns. Every other row is kept. Only the first column may lack a name. Rows and
/// columns count from 0.
class CsvGrid {
 public:
  /// `source` names the text in messages.
  CsvGrid(std::string_view text, const std::string& source, const GridOptions& options = {});
  explicit CsvGrid(const detail::SplitFile& file, const GridOptions& options = {});

  Index rows() const { return row_count_; }
  Index columns() const { return header_.count(); }
  const Labels& header() const { return header_; }
  const std::string& source() const { return source_; }

  /// The decimal mark is left as a point: read_numbers() finds it.
  const Layout& layout() const { return layout_; }

  /// Valid while the grid or a copy of it lives.
  std::string_view cell(Index row, Index column) const;
  /// The line on which a row starts, from 1.
  Index line(Index row) const;

  /// Whether a row has more separators than the header. The extra cells are empty.
  bool overhangs(Index row) const;

  /// For messages: "cars.csv:1", "cars.csv:3" and "cars.csv:3: column 'price'".
  std::string header_place() const;
  std::string place(Index row) const;
  std::string place(Index row, Index column) const;

 private:
  void find_columns();
  void skip_notes();

  std::string source_;
  Layout layout_;
  std::shared_ptr<const detail::CsvRows> rows_;
  Index row_count_ = 0;
  Index first_row_ = 0;  ///< The row after the header.
  List<Index> kept_;     ///< Each column's position in the file.
  Labels header_;
};

/// The grid of a file.
CsvGrid read_grid(const std::filesystem::path& path, const GridOptions& options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/csv_grid.ipp"
#endif
