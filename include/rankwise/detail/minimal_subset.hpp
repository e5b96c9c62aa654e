#pragma once

#include <algorithm>

#include "rankwise/detail/list.hpp"

namespace rankwise::detail {

/// Shrinks `items`, for which suffices(items) is true, until none can be left out. `suffices` must stay true
/// as items are added. Bisection finds each member, so k members among n take about k log n calls, and early
/// items are preferred. If `suffices` starts to answer false regardless, the result still suffices.
template <class Suffices>
List<Index> minimal_subset(List<Index> items, const Suffices& suffices) {
  List<Index> needed;
  const auto with_first = [&](Index count) {
    List<Index> trial(items.begin(), items.begin() + count);
    trial.insert(trial.end(), needed.begin(), needed.end());
    return suffices(trial);
  };
  while (!items.empty()) {
    Index too_few = -1;
    Index enough = items.count();
    // Members are often neighbours, so the search gallops down from the top before it bisects.
    for (Index gap = 1; enough - too_few > 1; gap *= gap < items.count() ? 2 : 1) {
      const Index count = std::max(enough - gap, (too_few + enough) / 2);
      (with_first(count) ? enough : too_few) = count;
    }
    if (enough > 0) needed.push_back(items[enough - 1]);
    items.resize(static_cast<std::size_t>(std::max<Index>(enough - 1, 0)));
  }
  std::ranges::reverse(needed);
  return needed;
}

}  // namespace rankwise::detail
