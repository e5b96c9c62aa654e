#pragma once

#include <string_view>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/text.hpp"

/// The separator and the header are judged from a file's first rows.
namespace rankwise::detail::csv_layout {

inline constexpr Index sampled_rows = 202;

/// Without the apostrophe that keeps a spreadsheet from taking text for a formula.
inline std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') && trim(cell.substr(1)).substr(0, 1).find_first_of("=+-@") == 0
             ? cell.substr(1)
             : cell;
}

}  // namespace rankwise::detail::csv_layout
