#pragma once

#include <filesystem>
#include <ostream>
#include <pugixml.hpp>
#include <string>

#include "rankwise/io/output_file.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::io {

/// Writes BIFXML 0.3, with the digits that it takes to read each number back.
inline void write_bifxml(std::ostream& out, const risk::Network& network) {
  using risk::NodeKind;
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("BIF");
  root.append_attribute("VERSION") = "0.3";
  pugi::xml_node all = root.append_child("NETWORK");
  const auto add = [](pugi::xml_node parent, const char* name, const std::string& text) {
    parent.append_child(name).text() = text.c_str();
  };
  add(all, "NAME", "network");
  for (const risk::Node& node : network.nodes()) {
    pugi::xml_node variable = all.append_child("VARIABLE");
    variable.append_attribute("TYPE") = node.kind == NodeKind::chance     ? "nature"
                                        : node.kind == NodeKind::decision ? "decision"
                                                                          : "utility";
    add(variable, "NAME", node.name);
    add(variable, "PROPERTY", node.name);  // aGrUM asks for one.
    for (const std::string& state : node.kind == NodeKind::utility ? Labels{"0"} : node.states)
      add(variable, "OUTCOME", state);
  }
  for (const risk::Node& node : network.nodes()) {
    if (node.parents.empty() && node.table.empty()) continue;
    pugi::xml_node definition = all.append_child("DEFINITION");
    add(definition, "FOR", node.name);
    for (const std::string& parent : node.parents) add(definition, "GIVEN", parent);
    if (!node.table.empty()) add(definition, "TABLE", detail::join(node.table, " "));
  }
  document.save(out, "  ");
}

inline void save_bifxml(const std::filesystem::path& path, const risk::Network& network) {
  write_file(path, [&](std::ostream& out) { write_bifxml(out, network); });
}

}  // namespace rankwise::io
