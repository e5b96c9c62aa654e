#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/convolution.hpp"
#include "rankwise/risk/risk_profile.hpp"

namespace rankwise::risk {

RANKWISE_INLINE RiskProfile risk_profile(const Network& network, const List<Rule>& policy,
                                         const SolveOptions& options) {
  namespace el = detail::elimination;
  el::Resources resources{options.control, options.memory_limit};
  return el::profile_of(network, policy, options, resources);
}

}  // namespace rankwise::risk
