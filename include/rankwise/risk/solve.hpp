#pragma once

#include <optional>

#include "rankwise/risk/network.hpp"
#include "rankwise/risk/solution.hpp"

namespace rankwise::risk {

/// The policy with the maximum expected utility, each action's expected utility, and the posteriors.
///
///     const Solution best = solve(picnic, {.evidence = {{"Forecast", "dry"}}});
///
/// If the Control stops it once the policy is known, it returns that and the expected utility, with `stopped`
/// set. If the stop comes earlier, it throws an Error.
Solution solve(const Network& network, const SolveOptions& options = {});

/// solve() for each of some cases, whose findings are added to the options' evidence. The cases share the
/// threads and the limits. One that a stop leaves unsolved has no solution.
List<std::optional<Solution>> solve_each(const Network& network, const List<List<Finding>>& cases,
                                         const SolveOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/solve.ipp"
#endif
