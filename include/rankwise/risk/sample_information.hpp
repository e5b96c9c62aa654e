#pragma once

#include <optional>
#include <string>

#include "rankwise/core/control.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/risk/sample_information.hpp"

namespace rankwise::risk {

/// A value of information from draws, with its sampling error. The user's own rows of benefits count as
/// independent.
struct Estimate {
  double value = 0;           ///< In units of benefit, and never negative.
  double standard_error = 0;  ///< Of `value`. It leaves out any bias.
};

/// The value of perfect information on one parameter.
struct PartialValue : Estimate {
  std::string parameter;  ///< Its name, if it has one.
  Index blocks = 0;       ///< Into how many the draws were cut.
  /// The gain when each block's action is chosen on one half of its draws and scored on the other. Noise
  /// pushes `value` up and this down, so a gap between them calls for more draws.
  double held_out = 0;
};

/// For evppi() and sample_information().
struct BlockOptions {
  /// Into how many blocks the draws are cut along a parameter. Without it, the cube root of their number.
  std::optional<Index> blocks = {};
  Control control = {};  ///< Threads take a parameter each.
};

/// Joint draws, a row each, such as those of a probabilistic sensitivity analysis.
struct SampleMatrix {
  Labels actions;               ///< Their names.
  Matrix benefits;              ///< A column for each action. More is better.
  Labels parameter_names = {};  ///< The parameters to value, if any.
  Matrix parameters = {};       ///< A column for each name.
};

/// What sample_information() finds.
struct SampleInformation {
  Labels actions;                 ///< Their names.
  Vector expected_benefits;       ///< The mean of each action.
  Index best = 0;                 ///< With no more information.
  Index samples = 0;              ///< The number of draws.
  Estimate evpi;                  ///< The value of knowing everything.
  List<PartialValue> evppi;       ///< For each parameter alone. A stopped run has fewer.
  Stopped stopped = Stopped::no;  ///< What ended the run early, if anything did.
};

}  // namespace rankwise::risk

namespace rankwise::detail {

risk::Estimate mean_gain(const Vector& gains, const StandardError& error_of);

risk::PartialValue partial_value(const Matrix& benefits, Index best, const Vector& parameter,
                                 std::optional<Index> wanted,
                                 const StandardError& error_of = error_if_independent);

}  // namespace rankwise::detail

namespace rankwise::risk {

/// The expected value of perfect information: the mean of each row's best, less the best column's mean.
Estimate evpi(const Matrix& benefits);

/// The expected value of perfect information on one parameter, by Strong and Oakley's ordered blocks.
PartialValue evppi(const Matrix& benefits, const Vector& parameter, const BlockOptions& options = {});

/// The EVPI, and the EVPPI of each parameter.
SampleInformation sample_information(const SampleMatrix& draws, const BlockOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/sample_information.ipp"
#endif
