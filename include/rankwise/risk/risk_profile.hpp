#pragma once

#include "rankwise/risk/network.hpp"
#include "rankwise/risk/risk_profile_result.hpp"
#include "rankwise/risk/solution.hpp"

namespace rankwise::risk {

/// The distribution of the total utility under a policy: a Solution's, or one with its choices edited.
///
///     const Lottery totals = risk_profile(picnic, solve(picnic).policy).lottery;
///
/// Pass the options that it was solved with. Throws an Error if their Control stops it.
RiskProfile risk_profile(const Network& network, const List<Rule>& policy, const SolveOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/risk_profile.ipp"
#endif
