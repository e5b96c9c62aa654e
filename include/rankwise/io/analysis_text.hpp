#pragma once

#include <ostream>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/io/text_table.hpp"

namespace rankwise::io {

/// The ranking and what is certain, then the odds, the weights, the scores, the model and its scales.
void write_text(std::ostream& out, const Analysis& analysis, TextOptions options = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/analysis_text.ipp"
#endif
