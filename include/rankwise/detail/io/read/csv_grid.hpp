#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/text.hpp"
#include "rankwise/io/grid_options.hpp"

namespace rankwise::detail {

class CsvRows;

/// All the rows of a file, before its header is found.
struct SplitFile {
  std::shared_ptr<const CsvRows> rows;
  std::string source;
  io::Layout layout = {};
  bool starts_with_header = false;
};

/// `mend` may give a text to split in place of the decoded one.
SplitFile split_file(std::string_view bytes, const std::string& source, const io::GridOptions& options,
                     std::optional<std::string> (*mend)(std::string_view) = nullptr);

}  // namespace rankwise::detail

/// The separator and the header are judged from a file's first rows.
namespace rankwise::detail::csv_layout {

inline constexpr Index sampled_rows = 202;

/// Whether a row has numbers enough to fill half of so many columns.
bool looks_like_data(const CsvRows& rows, Index row, Index columns);

/// The first row below any title and notes.
Index first_full_row(const CsvRows& rows);

Index header_row(const CsvRows& rows, const io::GridOptions& options);

/// Data can end up above the header, as when a sheet is sorted with it.
void refuse_data_above(const CsvRows& rows, Index row, Index header, Index columns,
                       const std::string& source);

/// Without the apostrophe that keeps a spreadsheet from taking text for a formula.
inline std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') && trim(cell.substr(1)).substr(0, 1).find_first_of("=+-@") == 0
             ? cell.substr(1)
             : cell;
}

}  // namespace rankwise::detail::csv_layout
