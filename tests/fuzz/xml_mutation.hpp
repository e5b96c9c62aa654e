#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <random>
#include <sstream>
#include <string>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace rankwise::test::fuzz {

inline std::string mutated(std::string text) {
  const std::size_t size = text.size();
  text.resize(size + 32);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

/// Random bytes nearly always break XML's syntax, and never reach our mapping. This removes, copies, renames
/// or rewrites one node instead. It gives nothing if the text is not XML.
inline std::string with_one_node_changed(const std::uint8_t* data, std::size_t size, unsigned seed) {
  pugi::xml_document document;
  if (!document.load_buffer(data, size)) return {};
  const pugi::xpath_node_set all = document.select_nodes("/*//node() | //@*");
  if (all.empty()) return {};
  std::mt19937 random{seed};
  const pugi::xpath_node chosen = all[random() % all.size()];
  const pugi::xpath_node other = all[random() % all.size()];
  pugi::xml_node node = chosen.node();
  const auto change = random() % 5;
  if (pugi::xml_attribute attribute = chosen.attribute()) {
    attribute.set_value(change < 2 ? other.attribute().value() : mutated(attribute.value()).c_str());
  } else if (node.type() != pugi::node_element) {
    node.set_value(change < 2 ? other.node().value() : mutated(node.value()).c_str());
  } else if (change == 0) {
    chosen.parent().remove_child(node);
  } else if (change == 1) {
    node.set_name(other.node().name());
  } else {
    (change == 2 ? other : chosen).parent().append_copy(node);
  }
  std::ostringstream out;
  document.save(out, "", pugi::format_raw | pugi::format_no_declaration);
  return out.str();
}

}  // namespace rankwise::test::fuzz
