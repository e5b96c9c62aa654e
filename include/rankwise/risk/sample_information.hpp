#pragma once

#include <optional>

#include "rankwise/risk/sample_information_result.hpp"

namespace rankwise::risk {

/// For evppi() and sample_information().
struct BlockOptions {
  /// Into how many blocks the draws are cut along a parameter. Without it, the cube root of their number.
  std::optional<Index> blocks = {};
  Control control = {};  ///< For sample_information(), whose threads take a parameter each.
};

/// The expected value of perfect information: the mean of each row's best, less the best column's mean.
/// `benefits` has a row for each draw, and a column for each action.
Estimate evpi(const Matrix& benefits);

/// The expected value of perfect information on one parameter, by Strong and Oakley's ordered blocks.
/// `parameter` has its value in each draw.
PartialValue evppi(const Matrix& benefits, const Vector& parameter, const BlockOptions& options = {});

/// The EVPI, and the EVPPI of each parameter.
///
///     const SampleInformation found = sample_information({{"Usual", "Novel"}, benefits, {"effect"},
///     effects}); std::cout << found.evpi.value << ' ' << found.evppi_of("effect").value;
SampleInformation sample_information(const SampleMatrix& draws, const BlockOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/sample_information.ipp"
#endif
