#pragma once

#include "rankwise/additive/problem.hpp"
#include "rankwise/additive/sensitivity_result.hpp"

namespace rankwise {

/// How far each weight can move before the leader changes, and the smallest change of all weights that does
/// so.
///
///     const Sensitivity found = sensitivity(problem, odds.mean_parameters);
///     if (const WeightSweep& price = found.of("price"); price.above) print(price.high, *price.above);
///
/// It starts at the table's weights if they settle every criterion's, and otherwise at those of `theta`. The
/// marginal functions are those of `theta`, and keep their shapes. The statements do not limit the moves, and
/// an uncertain cell counts with its expected value.
///
/// Where criteria interact, a sweep leads to the capacity restricted to the moving criteria, or to the
/// others, and the smallest change keeps the interactions. Throws unless `theta` has a number for each
/// parameter.
Sensitivity sensitivity(const AdditiveProblem& problem, const Vector& theta);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/sensitivity.ipp"
#endif
