#pragma once

#include <utility>

#include "rankwise/core/relation.hpp"

namespace rankwise {

/// A preorder with nothing that follows from the rest.
struct [[nodiscard]] HasseDiagram {
  Labels alternatives;
  /// Groups of alternatives that are each as good as the other. A group comes before all that are below it.
  List<List<Index>> nodes;
  /// (upper node, lower node), with no node between them.
  List<std::pair<Index, Index>> edges;
  /// For each node, the length of the longest path down to it.
  List<Index> depths;
};

/// `preorder` should be reflexive and transitive, as a necessary relation is. That is not checked.
HasseDiagram hasse_diagram(const Relation& preorder);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/hasse.ipp"
#endif
