#pragma once

#include <string>
#include <string_view>

#include "rankwise/risk/sample_information_result.hpp"

namespace rankwise::risk {

/// The value of knowing one criterion's cells.
struct CriterionValue : Estimate {
  std::string criterion;  ///< Its name.
};

/// What it is worth to learn more before choosing one alternative, on the value scale from 0 to 1. Lotteries
/// are risk that stays; distributions are measurements that could be bettered. The standard errors allow
/// for the dependence between the draws of a chain.
struct [[nodiscard]] WhatToLearn {
  /// Learn nothing more, ask the decision maker, or measure the alternatives better.
  enum class Advice { nothing, ask, measure };

  std::string best;           ///< The alternative with the highest expected value.
  double expected_value = 0;  ///< That of `best`.
  Estimate everything;        ///< The EVPI.
  Estimate weights;           ///< The EVPPI of the whole value function: the weights and any marginal shapes.
  Estimate evaluations;       ///< The EVPPI of all cells that are distributions.
  /// Whichever of those two is worth more, before any cost. `nothing` if both are 0.
  Advice advice = Advice::nothing;
  List<PartialValue> each_weight;  ///< The EVPPI of each criterion's weight alone.
  /// For each criterion that has distributions. Empty if criteria interact or the draws are the user's own.
  List<CriterionValue> each_evaluation;
  Index samples = 0;              ///< The number of draws.
  Stopped stopped = Stopped::no;  ///< What ended the sampling early, if anything did.
};

/// The enumerator's name, as JSON has it.
constexpr std::string_view name_of(WhatToLearn::Advice advice) {
  return advice == WhatToLearn::Advice::ask       ? "ask"
         : advice == WhatToLearn::Advice::measure ? "measure"
                                                  : "nothing";
}

}  // namespace rankwise::risk
