#pragma once

#include <ostream>

#include "rankwise/additive/analysis_result.hpp"

namespace rankwise::io {

/// One object on one line, as `rankwise analyze --json` prints it.
void write_json(std::ostream& out, const Analysis& analysis);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/analysis_json.ipp"
#endif
