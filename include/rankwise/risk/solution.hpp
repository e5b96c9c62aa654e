#pragma once

#include <cstdint>
#include <string>

#include "rankwise/core/control.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::risk {

/// A chance node's known state, or an action that is imposed.
struct Finding {
  std::string node;
  std::string state;
};

enum class Memory {
  no_forgetting,  ///< A decision knows its parents, all earlier decisions, and all that they knew.
  limited,        ///< A decision knows its parents only.
};

struct SolveOptions {
  /// Known to every decision. So a chance node that a decision affects needs that decision given too.
  List<Finding> evidence = {};
  Memory memory = Memory::no_forgetting;
  /// All decisions, first to last. Without it, the arcs decide, and then the order of the nodes.
  Labels order = {};
  /// Whether to find the posteriors of nodes that do not bear on the decisions too, in a second elimination.
  bool all_posteriors = true;
  /// In bytes. A network whose tables would pass it is refused before any is allocated.
  Index memory_limit = limits::network_bytes;
  /// For the restarts of the search under limited memory.
  std::uint64_t seed = 1;
  /// It can stop a search or a series of eliminations. A single elimination always runs to its end.
  Control control = {};
};

/// Something that a decision may find when its turn comes.
struct Situation {
  Index row = 0;  ///< Of its Rule.
  double probability = 0;
  /// For each action, the expected total of all utility nodes, if the other decisions keep to the policy.
  List<double> expected_utilities;
};

/// What to do at one decision.
struct Rule {
  std::string decision;
  Labels actions;
  Labels
      given;  ///< The nodes that it looks at. Those that the structure shows to be irrelevant are left out.
  List<Labels> given_states;
  List<Index> choices;         ///< An action for each row: row-major over `given`.
  List<Situation> situations;  ///< The rows that can occur under the policy.

  /// The state of each given node in a row.
  Labels seen(Index row) const {
    Labels states(given.count());
    for (Index k = given.count() - 1; k >= 0; --k) {
      states[k] = given_states[k][row % given_states[k].count()];
      row /= given_states[k].count();
    }
    return states;
  }
  const std::string& action(Index row) const { return actions[choices[row]]; }
};

struct Posterior {
  std::string node;
  Labels states;
  List<double> probabilities;
};

struct UtilityShare {
  std::string node;
  double expected = 0;
};

struct Solution {
  double meu = 0;  ///< The maximum expected utility, given the evidence.
  /// False if, under limited memory, the policy is only known to be a local optimum: no change to a single
  /// rule improves it (unless the search was stopped).
  bool optimal = true;
  List<Rule> policy;  ///< A rule for each decision that the evidence leaves open, first to last.
  /// Of chance nodes and decisions, under the policy. Nodes that do not bear on the decisions are left out
  /// if they were not asked for, or would pass the memory limit.
  List<Posterior> posteriors;
  List<UtilityShare> utilities;  ///< They add up to `meu`.
  double evidence_probability = 1;
  /// Whether the order of the nodes had to settle the order of some decisions.
  bool order_assumed = false;
  Stopped stopped = Stopped::no;
};

}  // namespace rankwise::risk
