#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/risk/sample_information.hpp"
#include "rankwise/risk/what_to_learn_result.hpp"

namespace rankwise::risk {

/// Ask the decision maker, or measure better? A value is linear in the parameters, and the cells are
/// independent of them, so the inner expectation of both EVPPIs is exact and one set of draws serves.
///
///     if (what_to_learn(set).advice == WhatToLearn::Advice::ask) interview();
///
/// The draws are those of smaa_draws() with these options, so the prior is the one that smaa() takes.
WhatToLearn what_to_learn(const CompatibleSet& set, const SmaaOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/smaa_bridge.ipp"
#endif
