#pragma once

#include <algorithm>
#include <tuple>

#include "rankwise/additive/gaps_result.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE void GapPriorities::sort() {
  std::ranges::stable_sort(gaps, {}, [](const GapPriority& gap) {
    return std::tuple{gap.first.low - gap.first.high, gap.best_rank - gap.worst_rank,
                      gap.value.low - gap.value.high};
  });
}

}  // namespace rankwise
