#pragma once

#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/io/read/csv_rows.hpp"

namespace rankwise::detail {

/// What a cell holds in place of a formula that was saved without its result.
inline constexpr std::string_view uncomputed_formula = "#NOT COMPUTED!";

/// Why a cell such as #DIV/0! has no value, or nothing for any other cell.
std::string_view spreadsheet_error(std::string_view cell);

/// Whether bytes start as those of a spreadsheet's own file do, be it one that can be read or not.
bool is_workbook(std::string_view bytes);

struct Worksheet {
  CsvRows rows;  ///< A row's line is its number in the sheet.
  std::string name;
  Labels others;  ///< The other sheets that are not hidden.
};

/// One sheet of an .xlsx file, with each cell as text: the one named, or else the first that shows anything.
/// It stops after `max_rows`.
Worksheet read_worksheet(std::string_view bytes, const std::string& name, Index max_rows);

/// A cell's place, as in "B4". A part that is left out is 0, and the others count from 1.
struct CellAddress {
  Index column = 0;
  Index line = 0;
};

/// Takes an address from the start of a text.
CellAddress take_address(std::string_view& text);

/// "A" for 1, and "AA" for 27.
std::string column_letters(Index column);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/workbook.ipp"
#endif
