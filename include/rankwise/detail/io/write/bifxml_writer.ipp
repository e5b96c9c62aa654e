#pragma once

#include <filesystem>
#include <ostream>
#include <pugixml.hpp>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/xml_writer.hpp"
#include "rankwise/io/bifxml_writer.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_bifxml(std::ostream& out, const risk::Network& network) {
  using detail::add_attribute;
  using detail::add_text;
  using risk::NodeKind;
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("BIF");
  add_attribute(root, "VERSION", "0.3");
  pugi::xml_node all = root.append_child("NETWORK");
  add_text(all, "NAME", "network");
  for (const risk::Node& node : network.nodes()) {
    pugi::xml_node variable = all.append_child("VARIABLE");
    add_attribute(variable, "TYPE",
                  node.kind == NodeKind::chance     ? "nature"
                  : node.kind == NodeKind::decision ? "decision"
                                                    : "utility");
    add_text(variable, "NAME", node.name);
    add_text(variable, "PROPERTY", node.name);  // aGrUM asks for one.
    for (const std::string& state : node.kind == NodeKind::utility ? Labels{"0"} : node.states)
      add_text(variable, "OUTCOME", state);
  }
  for (const risk::Node& node : network.nodes()) {
    if (node.parents.empty() && node.table.empty()) continue;
    pugi::xml_node definition = all.append_child("DEFINITION");
    add_text(definition, "FOR", node.name);
    for (const std::string& parent : node.parents) add_text(definition, "GIVEN", parent);
    if (!node.table.empty()) add_text(definition, "TABLE", detail::join(node.table, " "));
  }
  document.save(out, "  ");
}

RANKWISE_INLINE void save_bifxml(const std::filesystem::path& path, const risk::Network& network) {
  write_file(path, [&](std::ostream& out) { write_bifxml(out, network); });
}

}  // namespace rankwise::io
