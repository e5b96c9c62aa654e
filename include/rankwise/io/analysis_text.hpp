#pragma once

#include <ostream>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

/// The ranking and what is certain, then the odds, the weights and the representative function's working.
void write_text(std::ostream& out, const Analysis& analysis, TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/analysis_text.ipp"
#endif
