#pragma once

#include "rankwise/risk/lottery.hpp"
#include "rankwise/risk/solution.hpp"

namespace rankwise::risk {

/// The distribution of the total utility under a policy.
struct RiskProfile {
  Lottery lottery;  ///< The totals, with their probabilities.
  /// 0 if it is exact. Where there are too many totals to list, near ones are joined at their mean, which
  /// keeps the expected utility and moves no total by more than this.
  double max_error = 0;
};

}  // namespace rankwise::risk

namespace rankwise::detail::elimination {

risk::RiskProfile profile_of(const risk::Network& network, const List<risk::Rule>& policy,
                             const risk::SolveOptions& options, Resources& resources);

/// The profile of which only the mean is known: all totals joined at it.
risk::RiskProfile profile_at_mean(const risk::Network& network, double mean);

}  // namespace rankwise::detail::elimination

namespace rankwise::risk {

/// The distribution of the total utility under a policy: a Solution's, or one with its choices edited. Pass
/// the options that it was solved with. Throws an Error if their Control stops it.
RiskProfile risk_profile(const Network& network, const List<Rule>& policy, const SolveOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/risk_profile.ipp"
#endif
