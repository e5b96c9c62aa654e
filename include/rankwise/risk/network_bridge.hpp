#pragma once

#include <optional>
#include <string>

#include "rankwise/core/statements.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/risk/solution.hpp"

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

/// How one action fares over the compatible weights.
struct ActionOdds {
  std::string action;      ///< Its name.
  bool necessary = false;  ///< It is best, perhaps in a tie, under all compatible weights.
  bool possible = false;   ///< Under some.
  double probability = 0;  ///< Under this share of them.
  std::optional<Vector> central_weights = {};  ///< Their mean.
};

/// The first decision, once it has seen some states.
struct FirstSituation {
  List<Finding> seen;             ///< Empty if it sees nothing that matters.
  double probability = 1;         ///< Of seeing that.
  List<ActionOdds> actions = {};  ///< In the decision's order.
};

/// What first_decision() finds.
struct FirstDecision {
  std::string decision;                  ///< Its name.
  Labels criteria;                       ///< The utility nodes, in the order of the weights.
  List<FirstSituation> situations = {};  ///< Those that can occur. A stopped run has fewer.
  Index samples = 0;                     ///< The draws of the weights.
  double max_error = 0;                  ///< The largest 95% half-width of an action's probability.
  /// False if the run was stopped or a policy is only a local optimum. All then rests on the policies found.
  bool exact = true;
  Stopped stopped = Stopped::no;  ///< What ended the run early, if anything did.
};

/// A table whose criteria are the network's utility nodes, for parse_statement().
Table utility_criteria(const Network& network);

/// The first open decision when the utility nodes are criteria whose weights are only partly known. Under
/// each weight vector, later decisions are made as is best for it. Throws InconsistentStatements if none
/// fits.
///
///     first_decision(network, Statements{}.more_important("Safety", "Cost"));
FirstDecision first_decision(const Network& network, const Statements& statements = {},
                             const FirstDecisionOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/network_bridge.ipp"
#endif
