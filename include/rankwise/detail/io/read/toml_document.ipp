#pragma once

#include <toml++/toml.h>
#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/toml_document.hpp"
#include "rankwise/detail/io/read/toml_screen.hpp"

namespace rankwise::detail {

RANKWISE_INLINE TomlDocument::TomlDocument(std::string_view bytes, std::string source)
    : source_{std::move(source)} {
  const std::string text = TomlScreen{DecodedText{bytes, source_}.text(), source_}.ascii();
  try {
    root_ = toml::parse(text);
  } catch (const toml::parse_error& error) {
    refuse(place(source_, error.source().begin.line), ": not valid TOML: ", error.description(),
           " (check that text, and any key with spaces, is in quotes)");
  }
}

RANKWISE_INLINE List<TomlDocument::Entry> TomlDocument::entries(const toml::node& node,
                                                                std::string_view key) const {
  if (!node.is_table()) refuse_at(node, quote(key), " must be a section, headed [", key, "]");
  List<Entry> all;
  for (const auto& [name, value] : *node.as_table()) all.emplace_back(name.str(), &value);
  std::ranges::sort(all, [](const Entry& a, const Entry& b) {
    return a.second->source().begin < b.second->source().begin;
  });
  return all;
}

RANKWISE_INLINE List<const toml::node*> TomlDocument::items(const toml::node& node,
                                                            std::string_view key) const {
  if (!node.is_array()) refuse_at(node, quote(key), " must be a list, in [ and ]");
  List<const toml::node*> all;
  for (const toml::node& item : *node.as_array()) all.push_back(&item);
  return all;
}

RANKWISE_INLINE std::string TomlDocument::text(const toml::node& node, std::string_view key) const {
  if (!node.is_string()) refuse_at(node, quote(key), " takes text in quotes");
  return node.as_string()->get();
}

RANKWISE_INLINE Labels TomlDocument::texts(const toml::node& node, std::string_view key) const {
  Labels all;
  for (const toml::node* item : items(node, key)) all.push_back(text(*item, key));
  return all;
}

RANKWISE_INLINE std::string TomlDocument::choice(const toml::node& node, std::string_view key,
                                                 const Labels& allowed) const {
  const std::string typed = text(node, key);
  std::string word = lowercase(trim_typed(typed));
  if (std::ranges::find(allowed, word) == allowed.end()) {
    refuse_at(node, quote(key), " must be \"", join(allowed, "\" or \""), "\", not ", quote(typed),
              suggestion(word, allowed));
  }
  return word;
}

RANKWISE_INLINE bool TomlDocument::flag(const toml::node& node, std::string_view key) const {
  if (!node.is_boolean()) refuse_at(node, quote(key), " must be true or false, without quotes");
  return node.as_boolean()->get();
}

RANKWISE_INLINE double TomlDocument::number(const toml::node& node, std::string_view key) const {
  if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
  if (!node.is_floating_point() || !std::isfinite(node.as_floating_point()->get())) {
    refuse_at(node, quote(key), " takes a finite number, without quotes");
  }
  return node.as_floating_point()->get();
}

RANKWISE_INLINE List<double> TomlDocument::numbers(const toml::node& node, std::string_view key) const {
  List<double> all;
  for (const toml::node* item : items(node, key)) all.push_back(number(*item, key));
  return all;
}

RANKWISE_INLINE int TomlDocument::count(const toml::node& node, std::string_view key, Index most) const {
  const double value = number(node, key);
  if (value != std::floor(value) || value < 1 || value > static_cast<double>(most)) {
    refuse_at(node, quote(key), " must be a whole number from 1 to ", most, ", not ", value);
  }
  return static_cast<int>(value);
}

}  // namespace rankwise::detail
