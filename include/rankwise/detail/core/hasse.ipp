#pragma once

#include <algorithm>
#include <functional>

#include "rankwise/core/hasse.hpp"
#include "rankwise/core/relation.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE HasseDiagram hasse_diagram(const Relation& preorder) {
  const Index n = preorder.size();
  List<Index> below(n);
  for (Index a = 0; a < n; ++a) below[a] = preorder.count_in_row(a);
  List<Index> order = detail::indices(n);
  std::ranges::stable_sort(order, std::greater{}, [&](Index a) { return below[a]; });

  HasseDiagram diagram{preorder.alternatives().labels(), {}, {}, {}};
  for (const Index a : order) {
    auto node = diagram.nodes.rbegin();
    const auto is_level = [&] { return node != diagram.nodes.rend() && below[node->front()] == below[a]; };
    while (is_level() && !(preorder(a, node->front()) && preorder(node->front(), a))) ++node;
    (is_level() ? *node : diagram.nodes.emplace_back()).push_back(a);
  }
  diagram.depths = List<Index>(diagram.nodes.count());
  BitMatrix reached{n};
  for (Index upper = 0; upper < diagram.nodes.count(); ++upper) {
    const Index a = diagram.nodes[upper].front();
    for (Index lower = upper + 1; lower < diagram.nodes.count(); ++lower) {
      const Index b = diagram.nodes[lower].front();
      if (reached(a, b) || !preorder.strictly(a, b)) continue;
      reached.merge_row(a, preorder, b);
      diagram.edges.emplace_back(upper, lower);
      diagram.depths[lower] = std::max(diagram.depths[lower], diagram.depths[upper] + 1);
    }
  }
  return diagram;
}

}  // namespace rankwise
