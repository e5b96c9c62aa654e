#pragma once

#include <utility>

#include "rankwise/core/ranking.hpp"

namespace rankwise::detail::ordering {

/// Groups of tied items, best first.
using Classes = List<List<Index>>;

inline List<int> ranks_of_classes(const Classes& classes, Index count) {
  List<int> ranks(count);
  int rank = 1;
  for (const List<Index>& members : classes) {
    for (const Index a : members) ranks[a] = rank;
    rank += static_cast<int>(members.size());
  }
  return ranks;
}

inline List<int> ranks_of_order(const List<Index>& order, Index count) {
  List<int> ranks(count);
  for (Index place = 0; place < order.count(); ++place) ranks[order[place]] = static_cast<int>(place + 1);
  return ranks;
}

inline List<Index> order_of(List<int> ranks) { return Ranking{{}, std::move(ranks)}.order(); }

/// The strong components of the graph of needs(a, b), each after all that it needs, and otherwise as
/// `preferred` has them. This is Gabow's path-based search.
template <class Needs>
Classes strong_components(const List<Index>& preferred, const Needs& needs) {
  const Index count = preferred.count();
  constexpr Index unseen = -1;
  List<Index> depth(count, unseen);  // In `open`, and `count` once it has left.
  List<Index> open;
  List<Index> starts;
  List<std::pair<Index, Index>> path;  // An item, and how many others it has tried.
  Classes components;
  const auto enter = [&](Index a) {
    starts.push_back(depth[a] = open.count());
    open.push_back(a);
    path.emplace_back(a, 0);
  };
  for (const Index root : preferred) {
    if (depth[root] == unseen) enter(root);
    while (!path.empty()) {
      const Index a = path.back().first;
      Index k = path.back().second;
      for (; k < count; ++k) {
        const Index b = preferred[k];
        if (depth[b] >= starts.back() || !needs(a, b)) continue;
        if (depth[b] == unseen) break;
        while (starts.back() > depth[b]) starts.pop_back();
      }
      if (k < count) {
        path.back().second = k + 1;
        enter(preferred[k]);
        continue;
      }
      path.pop_back();
      if (starts.back() != depth[a]) continue;
      const List<Index>& members = components.emplace_back(open.begin() + starts.back(), open.end());
      open.erase(open.begin() + starts.back(), open.end());
      starts.pop_back();
      for (const Index member : members) depth[member] = count;
    }
  }
  return components;
}

}  // namespace rankwise::detail::ordering
