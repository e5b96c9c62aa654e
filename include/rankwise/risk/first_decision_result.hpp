#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/types.hpp"
#include "rankwise/risk/solution.hpp"

namespace rankwise::risk {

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
  Index best = 0;  ///< The position of the action to take: the best one under the mean weights.

  /// How the action with this name fares. Throws if there is none.
  const ActionOdds& odds(std::string_view action) const;
};

/// What first_decision() finds.
struct [[nodiscard]] FirstDecision {
  std::string decision;                  ///< Its name.
  Labels criteria;                       ///< The utility nodes, in the order of the weights.
  List<FirstSituation> situations = {};  ///< Those that can occur. A stopped run has fewer.
  Index samples = 0;                     ///< The draws of the weights.
  double max_error = 0;                  ///< The largest 95% half-width of an action's probability.
  /// False if the run was stopped or a policy is only a local optimum. All then rests on the policies found.
  bool exact = true;
  Stopped stopped = Stopped::no;  ///< What ended the run early, if anything did.
  Vector mean_weights = {};       ///< The mean of the compatible weights.
  /// The mean weights as a factor for each utility node, for DecideOptions. The factors keep the sum of the
  /// nodes' swings or, without `swing_weights`, are 1 on average.
  List<double> multipliers = {};
};

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/first_decision_result.ipp"
#endif
