#pragma once

#include <string_view>

namespace rankwise::detail {

/// It follows the list of a table's gaps.
inline constexpr std::string_view ways_past_gaps =
    "Fill them in, or say what they mean, at the top of a problem file:\n"
    "  missing = \"unknown\"   # what is certain holds whatever they contain\n"
    "  missing = \"worst\"     # each counts as the worst value in its range\n"
    "  missing = \"exclude\"   # rows with a gap are left out";

}  // namespace rankwise::detail
