#pragma once

#include <toml++/toml.h>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/io/read/text_file.hpp"

namespace rankwise::limits {

inline constexpr Index toml_bytes = Index{16} << 20;

}  // namespace rankwise::limits

namespace rankwise::detail {

/// A parsed TOML text, whose values are read by type. Each error names the line and the key.
class TomlDocument {
 public:
  using Entry = std::pair<std::string, const toml::node*>;

  TomlDocument(std::string_view bytes, std::string source);

  const toml::table& root() const { return root_; }
  /// A top-level key's value, or null.
  const toml::node* find(std::string_view key) const { return root_.get(key); }
  const std::string& source() const { return source_; }
  std::string origin(const toml::node& node) const { return place(source_, node.source().begin.line); }

  template <class... Parts>
  [[noreturn]] void refuse_at(const toml::node& node, const Parts&... cause) const {
    refuse(origin(node), ": ", cause...);
  }

  /// A table's keys and values, in the order written.
  List<Entry> entries(const toml::node& node, std::string_view key) const;

  List<const toml::node*> items(const toml::node& node, std::string_view key) const;

  std::string text(const toml::node& node, std::string_view key) const;

  Labels texts(const toml::node& node, std::string_view key) const;

  /// One of `allowed`, which are in lower case, typed in any case.
  std::string choice(const toml::node& node, std::string_view key, const Labels& allowed) const;

  bool flag(const toml::node& node, std::string_view key) const;

  double number(const toml::node& node, std::string_view key) const;

  List<double> numbers(const toml::node& node, std::string_view key) const;

  int count(const toml::node& node, std::string_view key, Index most) const;

 private:
  std::string source_;
  toml::table root_;
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/toml_document.ipp"
#endif
