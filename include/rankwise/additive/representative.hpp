#pragma once

#include <optional>

#include "rankwise/additive/problem.hpp"

namespace rankwise {

/// The one function that representative() chose, with its values and its ranking.
struct Representative : Valuation {
  /// The least margin of any strict row, or nothing if there is none. It is at most 0 if the statements are
  /// inconsistent; where even the weak ones and equalities cannot hold, it is minus their largest violation.
  std::optional<double> slack;
};

/// The function that meets the strict statements by the widest common slack, even if that is negative.
/// Where many do, it is their analytic centre, so it does not depend on the order of anything.
Representative representative(const AdditiveProblem& problem);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/representative.ipp"
#endif
