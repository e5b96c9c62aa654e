#pragma once

#include <filesystem>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/io/xmcda_source.hpp"

namespace rankwise::io {

/// Writes each part of an analysis to its own XMCDA 4 file in `folder`. If the problem came from XMCDA, give
/// its `source`, so that the results carry its ids; otherwise the names serve.
void write_xmcda(const std::filesystem::path& folder, const Analysis& analysis,
                 const XmcdaSource& source = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/xmcda/xmcda_results.ipp"
#endif
