#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/risk/node.hpp"

namespace rankwise::risk {

/// A chance node's known state, or an action that is imposed.
struct Finding {
  std::string node;   ///< Its name.
  std::string state;  ///< The name of the state or action.
};

/// What a decision knows when its turn comes.
enum class Memory {
  no_forgetting,  ///< A decision knows its parents, all earlier decisions, and all that they knew.
  limited,        ///< A decision knows its parents only.
};

/// For solve(), and for all that builds on it.
struct SolveOptions {
  /// Known to every decision. So a chance node that a decision affects needs that decision given too.
  List<Finding> evidence = {};
  Memory memory = Memory::no_forgetting;  ///< What each decision knows.
  /// All decisions, first to last. Without it, the arcs decide, and then the order of the nodes.
  Labels order = {};
  /// Whether to find the posteriors of nodes that do not bear on the decisions too, in a second elimination.
  bool all_posteriors = true;
  /// In bytes. A network whose tables would pass it is refused before any is allocated. Threads share it.
  std::int64_t memory_limit = limits::network_bytes;
  /// For the restarts of the search under limited memory.
  std::uint64_t seed = 1;
  /// Threads serve calls that solve the network several times. A stop abandons a large elimination.
  Control control = {};
};

/// Something that a decision may find when its turn comes. Its figures are NaN if a stop came before them.
struct Situation {
  Index row = 0;           ///< Of its Rule.
  double probability = 0;  ///< Of that row, under the policy.
  /// For each action, the expected total of all utility nodes, if the other decisions keep to the policy.
  List<double> expected_utilities;
};

/// What to do at one decision.
struct Rule {
  std::string decision;  ///< Its name.
  Labels actions;        ///< The names of its actions.
  /// The nodes that it looks at. Those that the structure shows to be irrelevant are left out.
  Labels given;
  List<Labels> given_states;   ///< The states of each of those nodes.
  List<Index> choices;         ///< An action for each row: row-major over `given`.
  List<Situation> situations;  ///< The rows that can occur under the policy, or all rows after a stop.

  /// The state of each given node in a row.
  Labels seen(Index row) const;
  /// The name of the action to take in a row.
  const std::string& action(Index row) const { return actions[choices[row]]; }
  /// The name of the action to take on seeing these states, one for each of `given`. Throws if one is
  /// unknown.
  const std::string& action_given(const Labels& states) const;
};

/// A node's distribution, given the evidence and the policy.
struct Posterior {
  std::string node;            ///< Its name.
  Labels states;               ///< Its states or actions.
  List<double> probabilities;  ///< One for each state.

  /// The probability of the state with this name. Throws if there is none.
  double probability(std::string_view state) const;
};

/// One utility node's part in the expected utility.
struct UtilityShare {
  std::string node;     ///< Its name.
  double expected = 0;  ///< Its mean under the policy.
};

/// What solve() finds.
struct [[nodiscard]] Solution {
  double meu = 0;  ///< The maximum expected utility, given the evidence.
  /// False if, under limited memory, the policy is only known to be a local optimum: no change to a single
  /// rule improves it (unless the search was stopped).
  bool optimal = true;
  List<Rule> policy;  ///< A rule for each decision that the evidence leaves open, first to last.
  /// Of chance nodes and decisions, under the policy. Nodes that do not bear on the decisions are left out
  /// if they were not asked for, would pass the memory limit, or were not reached before a stop.
  List<Posterior> posteriors;
  List<UtilityShare> utilities;     ///< They add up to `meu`. A stopped run may have none.
  double evidence_probability = 1;  ///< Of the findings on chance nodes, given the imposed actions.
  /// Whether the order of the nodes had to settle the order of some decisions.
  bool order_assumed = false;
  Stopped stopped = Stopped::no;  ///< What cut the search or the posteriors short, if anything did.

  /// False if a stop came before any policy was found. `meu` is then NaN, and the lists are empty.
  bool is_solved() const { return !std::isnan(meu); }
  /// The rule of the open decision with this name. Throws if there is none.
  const Rule& rule(std::string_view decision) const;
  /// The distribution of the node with this name. Throws if it is not among `posteriors`.
  const Posterior& posterior(std::string_view node) const;
};

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/solution.ipp"
#endif
