#pragma once

#include "rankwise/additive/problem.hpp"
#include "rankwise/additive/representative_result.hpp"

namespace rankwise {

/// The function that meets the strict statements by the widest common slack, even if that is negative.
/// Where many do, it is their analytic centre, so it does not depend on the order of anything.
Representative representative(const AdditiveProblem& problem);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/representative.ipp"
#endif
