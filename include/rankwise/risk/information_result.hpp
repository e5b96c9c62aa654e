#pragma once

#include <optional>
#include <string>

#include "rankwise/risk/solution.hpp"

namespace rankwise::limits {

/// Observations and pairs of them that one piece of advice may weigh.
inline constexpr Index observations_weighed = 100'000;

}  // namespace rankwise::limits

namespace rankwise::risk {

/// For value_of_information() and value_of_test().
struct InformationOptions {
  /// The decision before which the information comes. Without it, the first that is still open.
  std::optional<std::string> before = {};
  SolveOptions solve = {};  ///< For each solve, with and without the information.
};

/// What it is worth to see some nodes before a decision.
struct [[nodiscard]] InformationValue {
  Labels observe;      ///< The nodes, or the name given to a test's result.
  std::string before;  ///< The decision.
  double value = 0;    ///< The rise in the maximum expected utility.
  double cost = 0;     ///< The price of the offers, if they had any.
  /// False if it is the difference of two local optima, under limited memory.
  bool exact = true;

  /// The value less the cost.
  double net() const { return value - cost; }
};

/// A noisy look at a chance node.
struct Test {
  std::string node;  ///< The name of the node that is tested.
  /// P(result | state): a row for each of the node's states. A single number is an accuracy: the probability
  /// of reporting the true state, with the other states equally likely.
  List<double> likelihoods;
};

/// A chance node that can be observed at a price, in units of utility.
struct Offer {
  std::string node;  ///< Its name.
  double cost = 0;   ///< 0 or more.
};

/// For next_observation() and gather_information().
struct AgentOptions {
  /// Also weigh pairs, since two observations can be worth much together and nothing alone.
  bool pairs = false;
  InformationOptions information = {};  ///< How each offer is valued.
};

/// What next_observation() finds.
struct [[nodiscard]] Advice {
  /// The node to observe next, or nothing if it is better to act now.
  std::optional<std::string> observe;
  /// The open offers, and their pairs if asked for, by falling net value. A stopped run has fewer.
  List<InformationValue> candidates;
  Stopped stopped = Stopped::no;  ///< What left some candidates out, if anything did.
};

/// What gather_information() finds.
struct [[nodiscard]] Inquiry {
  List<Finding> findings;  ///< In the order in which they were bought.
  double cost = 0;         ///< Of all the findings.
  /// Given the findings. The cost is not taken off. If a stop came first, it is not is_solved().
  Solution solution;
};

}  // namespace rankwise::risk
