#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/prior.hpp"
#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/additive/smaa_result.hpp"

namespace rankwise {

/// Stochastic multicriteria acceptability analysis: how probable each rank and each pairwise win is, over the
/// compatible functions and the uncertain cells.
///
///     const Smaa odds = smaa(CompatibleSet{problem}, {.precision = 0.005});
///     const double first = odds.rank_acceptability(0, 0);  // To within odds.max_error.
///
/// A statement that may err rules nothing out here, and weighs the odds as evidence. Such statements may even
/// conflict, if the set is built to allow for that:
///
///     const AdditiveProblem problem{cars, Linear{}, said.with_errors_estimated()};
///     const Smaa odds = smaa(CompatibleSet{problem.allowing_for_errors()});
///
/// Draws are counted as they come and never stored, so memory does not grow with their number. One seed gives
/// one result at any thread count. Throws if an option is out of range, or names an unknown alternative.
Smaa smaa(const CompatibleSet& set, const SmaaOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/smaa.ipp"
#endif
