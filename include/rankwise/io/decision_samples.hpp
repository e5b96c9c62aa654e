#pragma once

#include <filesystem>

#include "rankwise/io/number_columns.hpp"
#include "rankwise/risk/sample_information_result.hpp"

namespace rankwise::io {

/// Which columns of a file of draws are actions, and which are parameters.
struct SampleColumns {
  Labels actions;  ///< The columns that hold each action's benefit.
  /// Without any, every other named column with a number in it.
  Labels parameters = {};
  bool minimize = false;  ///< The actions' columns are costs, and are negated.
  NumberOptions numbers = {};
};

/// Reads a delimited file with a header and a row for each draw.
risk::SampleMatrix read_samples(const std::filesystem::path& path, const SampleColumns& wanted);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/decision_samples.ipp"
#endif
