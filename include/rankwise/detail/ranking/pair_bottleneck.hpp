#pragma once

#include <algorithm>
#include <optional>

#include "rankwise/detail/ranking/assignment.hpp"

namespace rankwise::detail::ordering {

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

/// Ranks under which no pair chooses a probability below `floor`, if there are any. Where a cannot come
/// before b, b must be at least as good. A cycle of those forces a tie, and nothing else does.
inline std::optional<List<int>> ranks_clearing(const Choices& choices, double floor,
                                               const List<Index>& preferred) {
  const RowMatrix& wins = *choices.pwi;
  const Classes classes = strong_components(preferred, [&](Index a, Index b) { return wins(a, b) < floor; });
  for (const List<Index>& tied : classes) {
    for (Index i = 1; i < tied.count(); ++i) {
      for (Index j = 0; j < i; ++j) {
        if (!choices.ties || tie_probability(wins, tied[i], tied[j]) < floor) return std::nullopt;
      }
    }
  }
  return ranks_of_classes(classes, choices.count);
}

/// The greatest floor that the pairs can clear, by bisection over the matrix's own values.
inline Bottleneck pair_bottleneck(const Choices& choices, const Budget& budget) {
  const RowMatrix& wins = *choices.pwi;
  const List<Index> all = indices(choices.count);
  const auto tie = [&](Index a, Index b) { return choices.ties ? tie_probability(wins, a, b) : 0; };
  double ceiling = 1;
  for_each_pair(choices.count, [&](Index a, Index b) {
    ceiling = std::min(ceiling, std::max({wins(a, b), wins(b, a), tie(a, b)}));
  });
  if (auto ranks = ranks_clearing(choices, ceiling, all)) return {std::move(*ranks), ceiling};

  List<double> floors;
  for_each_pair(choices.count, [&](Index a, Index b) {
    for (const double p : {wins(a, b), wins(b, a), tie(a, b)}) {
      if (p > 0 && p < ceiling) floors.push_back(p);
    }
  });
  Bottleneck best{ranks_of_order(all, choices.count), 0};
  while (!floors.empty() && budget.may_finish(0)) {
    // The optimum tends to lie among the greatest values, so the split favours them.
    const auto split = floors.begin() + floors.count() * 7 / 8;
    std::nth_element(floors.begin(), split, floors.end());
    const double floor = *split;
    auto ranks = ranks_clearing(choices, floor, all);
    std::erase_if(floors, [&](double p) { return ranks ? p <= floor : p >= floor; });
    if (ranks) best = {std::move(*ranks), floor};
  }
  if (!floors.empty()) best.ceiling = std::ranges::max(floors);
  return best;
}

}  // namespace rankwise::detail::ordering
