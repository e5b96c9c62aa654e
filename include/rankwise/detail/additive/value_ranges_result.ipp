#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/additive/value_ranges_result.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE Index ValueRanges::minimax_regret() const {
  return std::ranges::min(detail::indices(max_regret.size()), {}, [&](Index a) {
    return std::pair{max_regret[a], max_regret_on_average ? (*max_regret_on_average)[a] : 0.0};
  });
}

}  // namespace rankwise
