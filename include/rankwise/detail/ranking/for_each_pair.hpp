#pragma once

#include <algorithm>

#include "rankwise/detail/list.hpp"

namespace rankwise::detail {

/// Calls visit(a, b) for all a < b < count, in tiles, so that a matrix is in cache at both (a, b) and (b, a).
/// Inlining keeps the sums that `visit` updates in registers.
template <class Visit>
[[gnu::always_inline]] inline void for_each_pair(Index count, const Visit& visit) {
  constexpr Index tile = 32;
  for (Index top = 0; top < count; top += tile) {
    for (Index left = top; left < count; left += tile) {
      for (Index a = top; a < std::min(top + tile, count); ++a) {
        const Index right = std::min(left + tile, count);
        for (Index b = std::max(left, a + 1); b < right; ++b) visit(a, b);
      }
    }
  }
}

}  // namespace rankwise::detail
