#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/xml_document.hpp"
#include "rankwise/detail/typed_text.hpp"

namespace rankwise::detail {

/// What an XML declaration in single bytes gives as its encoding, or nothing.
inline std::string declared_encoding(std::string_view bytes) {
  constexpr std::size_t longest_declaration = 200;
  if (!bytes.starts_with("<?xml")) return {};
  const std::string_view declaration = bytes.substr(0, bytes.substr(0, longest_declaration).find("?>") + 2);
  pugi::xml_document head;
  head.load_buffer(declaration.data(), declaration.size(), pugi::parse_declaration | pugi::parse_fragment,
                   pugi::encoding_utf8);
  const std::string name = head.first_child().attribute("encoding").value();
  return lowercase(name).starts_with("utf") ? "" : name;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE XmlDocument::XmlDocument(std::string_view bytes, std::string source)
    : source_{std::move(source)} {
  detail::at_place(source_, [&] {
    limits::require(std::ssize(bytes), limits::xml_bytes, "bytes");
    limits::require(std::ranges::count_if(bytes, [](char c) { return c == '<' || c == '='; }),
                    limits::xml_items, "tags and attributes");
  });
  const std::string declared = detail::declared_encoding(bytes);
  std::optional<detail::DecodedText> decoded;
  if (!declared.empty()) bytes = decoded.emplace(bytes, source_, declared).text();
  const pugi::xml_parse_result parsed = document_.load_buffer(
      bytes.data(), bytes.size(), pugi::parse_default, decoded ? pugi::encoding_utf8 : pugi::encoding_auto);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc{};
  if (parsed.encoding == pugi::encoding_utf8) utf8_text(bytes, source_);
  find_lines(bytes, parsed.encoding);
  if (parsed.status == pugi::status_no_document_element)
    detail::refuse(source_, ": the file is empty, or is not XML");
  if (!parsed)
    detail::refuse(place_at(parsed.offset),
                   ": this is not well-formed XML: ", detail::lowercase(parsed.description()));
  DepthCheck check;
  if (!document_.traverse(check))
    refuse(check.too_deep, "elements are nested too deeply (the limit is ", limits::xml_nesting, ")");
  for (pugi::xml_node other = root().next_sibling(); other; other = other.next_sibling()) {
    if (other.type() == pugi::node_element) refuse(other, "a second document starts here");
  }
}

RANKWISE_INLINE pugi::xml_node XmlDocument::child(pugi::xml_node parent,
                                                  std::initializer_list<std::string_view> names) const {
  const List<pugi::xml_node> all = children(parent, names);
  if (all.count() > 1) refuse(all[1], "<", parent.name(), "> has a second <", all[1].name(), ">");
  return all.empty() ? pugi::xml_node{} : all[0];
}

RANKWISE_INLINE pugi::xml_node XmlDocument::required_child(
    pugi::xml_node parent, std::initializer_list<std::string_view> names) const {
  const pugi::xml_node found = child(parent, names);
  if (!found) refuse(parent, "<", parent.name(), "> has no <", *names.begin(), ">");
  return found;
}

RANKWISE_INLINE List<pugi::xml_node> XmlDocument::children(pugi::xml_node parent,
                                                           std::initializer_list<std::string_view> names) {
  List<pugi::xml_node> all;
  for (const pugi::xml_node node : parent.children()) {
    if (std::ranges::count(names, name(node)) > 0) all.push_back(node);
  }
  return all;
}

RANKWISE_INLINE std::string XmlDocument::name(pugi::xml_node node) {
  const std::string_view whole = node.name();
  return detail::lowercase(whole.substr(whole.find(':') + 1));
}

RANKWISE_INLINE std::string XmlDocument::attribute(pugi::xml_node node, std::string_view wanted) {
  for (const pugi::xml_attribute one : node.attributes()) {
    if (detail::lowercase(one.name()) == wanted) return std::string{detail::trim_typed(one.value())};
  }
  return {};
}

RANKWISE_INLINE std::string XmlDocument::text(pugi::xml_node node) {
  std::string all;
  for (const pugi::xml_node part : node.children()) (all += part.value()) += ' ';
  return std::string{detail::trim_typed(all)};
}

RANKWISE_INLINE bool XmlDocument::DepthCheck::for_each(pugi::xml_node& node) {
  too_deep = node;
  return depth() < limits::xml_nesting || node.type() != pugi::node_element;
}

RANKWISE_INLINE void XmlDocument::find_lines(std::string_view bytes, pugi::xml_encoding encoding) {
  if (encoding != pugi::encoding_utf8) return;
  for (std::int32_t offset = 0; !bytes.empty();) {
    line_starts_.push_back(offset);
    const std::string_view line = detail::take_line(bytes);
    offset += static_cast<std::int32_t>(line.size());
  }
}

RANKWISE_INLINE std::string XmlDocument::place_at(Index offset) const {
  if (line_starts_.empty() || offset < 0) return source_;
  return detail::place(source_, std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

}  // namespace rankwise::io
