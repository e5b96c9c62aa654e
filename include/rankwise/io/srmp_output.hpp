#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/srmp/analysis.hpp"

namespace rankwise::io {

void write_json(std::ostream& out, const srmp::Analysis& analysis);

/// Lists at most `top` alternatives, and as many statements in each list.
void write_text(std::ostream& out, const srmp::Analysis& analysis, Index top = 20);

/// Writes each table of an analysis to its own file in `folder`.
void write_csv(const std::filesystem::path& folder, const srmp::Analysis& analysis);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/srmp_output.ipp"
#endif
