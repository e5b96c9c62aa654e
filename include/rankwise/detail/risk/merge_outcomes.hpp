#pragma once

#include <algorithm>

#include "rankwise/core/cell.hpp"

namespace rankwise::detail {

/// Sorts outcomes by value, and joins each run that spans at most `width` at its mean. Returns the widest
/// span.
inline double merge_outcomes(List<Outcome>& outcomes, double width = 0) {
  std::ranges::sort(outcomes, {}, &Outcome::value);
  Index kept = 0;
  double widest = 0;
  for (Index i = 0; i < outcomes.count();) {
    const double first = outcomes[i].value;
    double probability = 0;
    double moment = 0;
    for (; i < outcomes.count() && outcomes[i].value - first <= width; ++i) {
      probability += outcomes[i].probability;
      moment += outcomes[i].probability * (outcomes[i].value - first);
      widest = std::max(widest, outcomes[i].value - first);
    }
    if (probability > 0) outcomes[kept++] = {probability, first + moment / probability};
  }
  outcomes.erase(outcomes.begin() + kept, outcomes.end());
  return widest;
}

}  // namespace rankwise::detail
