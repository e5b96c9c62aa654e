#pragma once

#include <new>
#include <pugixml.hpp>
#include <string>

#include "rankwise/io/wording.hpp"

// Out of memory, pugixml gives empty nodes and goes on. Every branch that we write ends in one of these two
// calls, which throw then, so that no file is saved with a part missing.
namespace rankwise::detail {

inline void add_text(pugi::xml_node parent, const char* tag, const std::string& text) {
  if (!parent.append_child(tag).text().set(io::printable(text).c_str())) throw std::bad_alloc{};
}

inline void add_attribute(pugi::xml_node node, const char* name, const std::string& text) {
  if (!node.append_attribute(name).set_value(io::printable(text).c_str())) throw std::bad_alloc{};
}

}  // namespace rankwise::detail
