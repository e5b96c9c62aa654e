#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/relation.hpp"

// Directed graphs, and Graphviz's DOT language for them.
namespace rankwise::io {

enum class NodeShape { box, oval, hexagon };

struct GraphNode {
  Labels names;  ///< Several if they are equally good.
  NodeShape shape = NodeShape::box;
};

/// A graph without cycles, in which each arrow runs from an earlier node to a later one.
struct Graph {
  std::string title;
  List<GraphNode> nodes = {};
  List<std::pair<Index, Index>> arrows = {};
};

/// The Hasse diagram of a preorder, such as a necessary relation.
Graph graph_of(const Relation& preorder);

/// A quoted label that Graphviz shows as it stands: it would expand `\N` and `&amp;` otherwise.
std::string dot_quoted(std::string_view text);

std::string to_dot(const Graph& graph);

/// An arrow runs from the better to the worse, unless a chain of them does. Equals share a box.
std::string to_dot(const Relation& preorder);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/dot.ipp"
#endif
