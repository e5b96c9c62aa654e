#pragma once

#include <string>
#include <string_view>

#include "rankwise/core/hasse.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/io/dot.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::io {

RANKWISE_INLINE Graph graph_of(const Relation& preorder) {
  const HasseDiagram diagram = hasse_diagram(preorder);
  Graph graph{"Hasse diagram", {}, diagram.edges};
  for (const List<Index>& members : diagram.nodes) {
    Labels& names = graph.nodes.emplace_back().names;
    for (const Index a : members) names.push_back(diagram.alternatives[a]);
  }
  return graph;
}

RANKWISE_INLINE std::string dot_quoted(std::string_view text) {
  std::string out = "\"";
  std::size_t start = 0;
  for (const char c : printable(std::string{text})) {
    // Graphviz refuses one string of over 16 kB, but joins several.
    if (out.size() - start > 4000 && (static_cast<unsigned char>(c) & 0xC0U) != 0x80U)
      start = (out += "\" + \"").size();
    switch (c) {
      case '"': out += "\\\""; break;
      case '\\': out += "\\\\"; break;
      case '&': out += "&amp;"; break;
      case '\n': out += "\\n"; break;
      default: out += c;
    }
  }
  return out + '"';
}

RANKWISE_INLINE std::string to_dot(const Graph& graph) {
  std::string out =
      detail::concat("digraph ", dot_quoted(graph.title), " {\n  node [fontname=\"Helvetica\"];\n");
  for (Index v = 0; v < graph.nodes.count(); ++v) {
    const auto& [names, shape] = graph.nodes[v];
    out += detail::concat("  n", v, " [shape=",
                          shape == NodeShape::box    ? "box"
                          : shape == NodeShape::oval ? "oval"
                                                     : "hexagon",
                          ", label=", dot_quoted(detail::join(names, "\n")), "];\n");
  }
  for (const auto& [from, to] : graph.arrows) out += detail::concat("  n", from, " -> n", to, ";\n");
  return out + "}\n";
}

RANKWISE_INLINE std::string to_dot(const Relation& preorder) { return to_dot(graph_of(preorder)); }

}  // namespace rankwise::io
