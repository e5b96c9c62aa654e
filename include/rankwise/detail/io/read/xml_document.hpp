#pragma once

#include <cstdint>
#include <initializer_list>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/text_file.hpp"

namespace rankwise::limits {

inline constexpr Index xml_bytes = Index{256} << 20;
inline constexpr Index xml_nesting = 64;
/// Tags and attributes. Each takes far more memory than its text.
inline constexpr Index xml_items = 20'000'000;

}  // namespace rankwise::limits

namespace rankwise::io {

/// A parsed XML file, which knows the line of each element. Entities that a file defines are never expanded,
/// and nothing that it points to is opened.
class XmlDocument {
 public:
  /// `source` names the text in messages. Throws if it is malformed, too large or nested too deeply.
  XmlDocument(std::string_view bytes, std::string source);

  pugi::xml_node root() const { return document_.document_element(); }
  const std::string& source() const { return source_; }

  /// "well.bifxml:12", or the source alone for a file in UTF-16 or UTF-32.
  std::string place(pugi::xml_node node) const { return place_at(node.offset_debug()); }

  /// Throws an InputError that starts with the node's place.
  template <class... Cause>
  [[noreturn]] void refuse(pugi::xml_node node, const Cause&... cause) const {
    detail::refuse(place(node), ": ", cause...);
  }

  /// The only child with one of the lower-case `names`, or an empty node. Throws if there are two.
  pugi::xml_node child(pugi::xml_node parent, std::initializer_list<std::string_view> names) const;

  /// The same, but throws if there is none.
  pugi::xml_node required_child(pugi::xml_node parent, std::initializer_list<std::string_view> names) const;

  static List<pugi::xml_node> children(pugi::xml_node parent, std::initializer_list<std::string_view> names);

  /// An element's name in lower case, without its namespace prefix.
  static std::string name(pugi::xml_node node);

  /// The trimmed value of the attribute with a lower-case name, or empty text.
  static std::string attribute(pugi::xml_node node, std::string_view wanted);

  /// All of an element's own text, trimmed. A comment within it counts as a space.
  static std::string text(pugi::xml_node node);

 private:
  struct DepthCheck : pugi::xml_tree_walker {
    pugi::xml_node too_deep;

    bool for_each(pugi::xml_node& node) override;
  };

  void find_lines(std::string_view bytes, pugi::xml_encoding encoding);

  std::string place_at(Index offset) const;

  std::string source_;
  pugi::xml_document document_;
  List<std::int32_t> line_starts_;
};

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/xml_document.ipp"
#endif
