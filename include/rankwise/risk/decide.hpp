#pragma once

#include <optional>
#include <string>

#include "rankwise/risk/decide_result.hpp"
#include "rankwise/risk/information.hpp"
#include "rankwise/risk/risk_profile.hpp"

namespace rankwise::risk {

/// For decide().
struct DecideOptions {
  List<Labels> observe = {};  ///< Sets of chance nodes whose perfect information is to be valued.
  List<Test> tests = {};      ///< Imperfect tests to be valued.
  List<Offer> offers = {};    ///< With any, the myopic agent advises what to observe next.
  bool pairs = false;         ///< Whether it weighs pairs of offers too. It needs offers.
  /// The decision before which information comes. Without it, the first that is still open. It needs
  /// something to value.
  std::optional<std::string> before = {};
  SolveOptions solve = {};  ///< For every solve. Its Control applies to the whole analysis.

  /// A factor for each utility node, in the network's order, such as FirstDecision::multipliers. Every
  /// result, and the cost of each offer, is then in units of the weighted sum. Without any, the nodes add as
  /// they stand.
  List<double> multipliers = {};
};

/// All that `rankwise decide` prints: the solution, its risk profile, and the values of information.
///
///     const DecisionAnalysis found = decide(picnic, {.observe = {{"Weather"}}});
///     std::cout << found.solution.rule("Place").action_given({}) << ' ' << found.vpi[0].value;
///
/// A run that the Control stops returns what it knows, with `stopped` set.
DecisionAnalysis decide(const Network& network, const DecideOptions& options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/decide.ipp"
#endif
