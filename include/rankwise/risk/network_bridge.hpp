#pragma once

#include "rankwise/core/statements.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/risk/first_decision_result.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::limits {

/// The most utility nodes that first_decision() weighs.
inline constexpr Index weighted_utility_nodes = 100;
/// Combinations of what the first decision sees.
inline constexpr Index first_situations = 1'000;

}  // namespace rankwise::limits

namespace rankwise::risk {

/// For first_decision().
struct FirstDecisionOptions {
  /// Each utility node is scaled from its least value (0) to its greatest (1), so a weight is that of the
  /// whole swing, as in a table. Without this, the weights multiply the utilities as they stand.
  bool swing_weights = true;
  Index samples = 40'000;   ///< Of the weights, uniform on what the statements allow.
  SolveOptions solve = {};  ///< For every solve. Its seed and Control serve the sampling too.
};

/// A table whose criteria are the network's utility nodes, for parse_statement().
Table utility_criteria(const Network& network);

/// The first open decision when the utility nodes are criteria whose weights are only partly known. Under
/// each weight vector, later decisions are made as is best for it. Throws InconsistentStatements if none
/// fits.
///
///     const FirstDecision first = first_decision(network, Statements{}.more_important("Safety", "Cost"));
///     const DecisionAnalysis whole = decide(network, {.multipliers = first.multipliers});
FirstDecision first_decision(const Network& network, const Statements& statements = {},
                             const FirstDecisionOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/network_bridge.ipp"
#endif
