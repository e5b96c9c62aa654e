#pragma once

#include "rankwise/core/control.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/risk/network.hpp"
#include "rankwise/risk/solution.hpp"

namespace rankwise::risk {

RANKWISE_INLINE Labels Rule::seen(Index row) const {
  Labels states(given.count());
  for (Index k = given.count() - 1; k >= 0; --k) {
    states[k] = given_states[k][row % given_states[k].count()];
    row /= given_states[k].count();
  }
  return states;
}

}  // namespace rankwise::risk
