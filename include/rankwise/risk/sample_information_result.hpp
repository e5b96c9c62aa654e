#pragma once

#include <string>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise::risk {

/// A value of information from draws, with its sampling error. The user's own rows of benefits count as
/// independent.
struct [[nodiscard]] Estimate {
  double value = 0;           ///< In units of benefit, and never negative.
  double standard_error = 0;  ///< Of `value`. It leaves out any bias.
};

/// The value of perfect information on one parameter.
struct [[nodiscard]] PartialValue : Estimate {
  std::string parameter;  ///< Its name, if it has one.
  Index blocks = 0;       ///< Into how many the draws were cut.
  /// The gain when each block's action is chosen on one half of its draws and scored on the other. Noise
  /// pushes `value` up and this down, so a gap between them calls for more draws.
  double held_out = 0;
};

/// Joint draws, a row each, such as those of a probabilistic sensitivity analysis.
struct SampleMatrix {
  Labels actions;               ///< Their names.
  Matrix benefits;              ///< A column for each action. More is better.
  Labels parameter_names = {};  ///< The parameters to value, if any.
  Matrix parameters = {};       ///< A column for each name.
};

/// What sample_information() finds.
struct [[nodiscard]] SampleInformation {
  Labels actions;                 ///< Their names.
  Vector expected_benefits;       ///< The mean of each action.
  Index best = 0;                 ///< With no more information.
  Index samples = 0;              ///< The number of draws.
  Estimate evpi;                  ///< The value of knowing everything.
  List<PartialValue> evppi;       ///< For each parameter alone. A stopped run has fewer.
  Stopped stopped = Stopped::no;  ///< What ended the run early, if anything did.

  /// The value of the parameter with this name. Throws if it is not among `evppi`.
  const PartialValue& evppi_of(std::string_view parameter) const;
};

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/sample_information_result.ipp"
#endif
