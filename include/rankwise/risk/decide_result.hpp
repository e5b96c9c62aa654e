#pragma once

#include <optional>

#include "rankwise/risk/information_result.hpp"
#include "rankwise/risk/risk_profile_result.hpp"

namespace rankwise::risk {

/// What decide() finds.
struct [[nodiscard]] DecisionAnalysis {
  /// Without any of the information. If a stop came before any policy, it is not is_solved().
  Solution solution;
  /// If a stop came first, one total with an error that covers all that can come out. That total is the mean,
  /// if the mean is known.
  RiskProfile risk_profile;
  List<InformationValue> vpi;     ///< One for each set. A stopped run has fewer.
  List<InformationValue> tests;   ///< Likewise.
  std::optional<Advice> advice;   ///< If there were offers.
  Stopped stopped = Stopped::no;  ///< What left some part incomplete, if anything did.
  List<double> multipliers = {};  ///< As in the options.
};

}  // namespace rankwise::risk
