#pragma once

#include <filesystem>

#include "rankwise/additive/analysis.hpp"

namespace rankwise::io {

/// Writes each table of an analysis to its own file in `folder`.
void write_csv(const std::filesystem::path& folder, const Analysis& analysis);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/analysis_csv.ipp"
#endif
