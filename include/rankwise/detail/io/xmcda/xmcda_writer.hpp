#pragma once

#include <ostream>
#include <pugixml.hpp>
#include <string_view>

#include "rankwise/detail/io/write/xml_writer.hpp"

namespace rankwise::detail::xmcda {

using Node = pugi::xml_node;

inline void add_real(Node parent, double number) { add_text(parent, "real", concat(number)); }
inline void add_integer(Node parent, Index number) { add_text(parent, "integer", concat(number)); }
inline Node add_value(Node parent) { return parent.append_child("values").append_child("value"); }

/// Adds a value on a criterion: its number, or its level's label.
inline void add_on_scale(Node parent, const Criterion& criterion, double value) {
  if (criterion.scale.levels.empty()) return add_real(parent, value);
  add_text(parent, "label", io::value_text(criterion, value));
}

/// Writes the root around what `write` writes.
template <class Write>
void write_document(std::ostream& out, const Write& write) {
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<xmcda "
         "xmlns=\"http://www.decision-deck.org/2021/XMCDA-4.0.0\">\n";
  write();
  out << "</xmcda>\n";
}

/// A block of `count` entries, each filled by fill(entry, i). Only one is in memory at a time.
template <class Fill>
void write_block(std::ostream& out, std::string_view tag, std::string_view attributes, const char* entry_tag,
                 Index count, const Fill& fill) {
  out << "  <" << tag << attributes << ">\n";
  for (Index i = 0; i < count; ++i) {
    pugi::xml_document entry;
    fill(entry.append_child(entry_tag), i);
    entry.first_child().print(out, "  ", pugi::format_default, pugi::encoding_utf8, 2);
  }
  out << "  </" << tag << ">\n";
}

}  // namespace rankwise::detail::xmcda
