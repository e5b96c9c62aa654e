#pragma once

#include <string>
#include <utility>

#include "rankwise/detail/io/read/network_numbers.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::detail::bifxml {

using io::XmlDocument;

/// Anything else could be a misspelt part of the model, which must not be passed over.
inline void require_known_children(const XmlDocument& document, pugi::xml_node parent, const Labels& known) {
  for (const pugi::xml_node child : parent.children()) {
    const std::string name = XmlDocument::name(child);
    if (child.type() != pugi::node_element || name == "property" || std::ranges::count(known, name) > 0)
      continue;
    document.refuse(child, "<", parent.name(), "> cannot hold the element ", quote(child.name()),
                    suggestion(name, known));
  }
}

inline risk::Node read_variable(const XmlDocument& document, pugi::xml_node variable) {
  require_known_children(document, variable, {"name", "outcome", "value", "type"});
  risk::Node node;
  node.name = single_spaced(XmlDocument::text(document.required_child(variable, {"name"})));
  node.origin = document.place(variable);
  const std::string type = lowercase(XmlDocument::attribute(variable, "type"));
  if (type == "decision") {
    node.kind = risk::NodeKind::decision;
  } else if (type == "utility") {
    node.kind = risk::NodeKind::utility;
    return node;  // Its one outcome is a placeholder.
  } else if (!type.empty() && type != "nature" && type != "chance") {
    document.refuse(variable, "node ", quote(node.name), ": the type ", quote(type),
                    " is not supported; use nature, decision or utility");
  }
  for (const pugi::xml_node outcome : XmlDocument::children(variable, {"outcome", "value"})) {
    node.states.push_back(single_spaced(XmlDocument::text(outcome)));
  }
  return node;
}

inline List<risk::Node> read_nodes(const XmlDocument& document) {
  const pugi::xml_node network = document.required_child(document.root(), {"network"});
  require_known_children(document, network, {"name", "variable", "definition", "probability"});
  List<risk::Node> nodes;
  Labels labels;
  for (const pugi::xml_node variable : XmlDocument::children(network, {"variable"})) {
    at_place(document.source(), [&] { limits::require(nodes.count() + 1, limits::network_nodes, "nodes"); });
    labels.push_back(nodes.emplace_back(read_variable(document, variable)).name);
  }
  const Names names = at_place(document.source(), [&] { return Names{"node", labels}; });

  List<bool> defined(nodes.count(), false);
  for (const pugi::xml_node definition : XmlDocument::children(network, {"definition", "probability"})) {
    require_known_children(document, definition, {"for", "given", "table"});
    const std::string name = single_spaced(XmlDocument::text(document.required_child(definition, {"for"})));
    const std::string origin = document.place(definition);
    const Index v = at_place(origin, [&] { return names.index_of(name); });
    Labels parents;
    for (const pugi::xml_node given : XmlDocument::children(definition, {"given"}))
      parents.push_back(single_spaced(XmlDocument::text(given)));
    List<double> table = numbers_in(document, document.child(definition, {"table"}), name);
    risk::Node& node = nodes[v];
    if (node.kind == risk::NodeKind::decision) table.clear();  // Some tools save a policy there.
    if (defined[v] && (parents != node.parents || table != node.table)) {
      document.refuse(definition, "node ", quote(name), " has another definition at ", node.origin);
    }
    defined[v] = true;
    node.parents = std::move(parents);
    node.table = std::move(table);
    node.origin = origin;
  }
  return nodes;
}

}  // namespace rankwise::detail::bifxml
