#pragma once

#include <filesystem>
#include <string>

#include "rankwise/core/names.hpp"

namespace rankwise::limits {

inline constexpr Index xmcda_files = 1'000;

}  // namespace rankwise::limits

namespace rankwise::io {

struct XmcdaOptions {
  /// Tags, such as "thresholds", whose blocks are passed over where they cannot be read. Those are otherwise
  /// refused, since they may carry preferences. A file's name, such as "weights.xml", leaves out all of it.
  Labels skip = {};
};

/// How XMCDA files were understood.
struct XmcdaSource {
  Index files = 0;
  Labels skipped = {};  ///< Blocks and parameters that were passed over, each kind once.
  /// The files' own ids, in the table's order. The table has their names.
  Labels alternative_ids = {};
  Labels criterion_ids = {};
  Labels taken =
      {};  ///< What the format leaves open, and how it was taken: the model, gaps, the classes' order.
};

/// Puts it in words, as in "4 XMCDA files, <criteriaFunctions> skipped".
std::string describe(const XmcdaSource& source);

/// Whether a path is a folder, or ends in .xml or .xmcda in any letter case.
bool is_xmcda(const std::filesystem::path& path);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/xmcda/xmcda_source.ipp"
#endif
