#pragma once

#include "rankwise/risk/lottery.hpp"

namespace rankwise::risk {

/// The distribution of the total utility under a policy.
struct [[nodiscard]] RiskProfile {
  Lottery lottery;  ///< The totals, with their probabilities.
  /// 0 if it is exact. Where there are too many totals to list, near ones are joined at their mean, which
  /// keeps the expected utility and moves no total by more than this.
  double max_error = 0;
};

}  // namespace rankwise::risk
