#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/csv_grid.hpp"
#include "rankwise/detail/io/read/layout_findings.hpp"
#include "rankwise/io/arrangement.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::detail {

/// `given` has the sheet and the encoding. `criteria_in_rows` is guessed too unless it is given.
LayoutGuess guess_layout(const SplitFile& file, const io::Arrangement& given,
                         std::optional<bool> criteria_in_rows = {});

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/layout_guess.ipp"
#endif
