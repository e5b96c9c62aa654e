#pragma once

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/io/toml_screen.hpp"

namespace rankwise {
namespace limits {

inline constexpr Index toml_bytes = Index{16} << 20;

}  // namespace limits

namespace detail {

/// A parsed TOML text, whose values are read by type. Each error names the line and the key.
class TomlDocument {
 public:
  using Entry = std::pair<std::string, const toml::node*>;

  TomlDocument(std::string_view bytes, std::string source) : source_{std::move(source)} {
    const std::string text = TomlScreen{io::utf8_text(bytes, source_), source_}.ascii();
    try {
      root_ = toml::parse(text);
    } catch (const toml::parse_error& error) {
      refuse(place(source_, error.source().begin.line), ": not valid TOML: ", error.description(),
             " (check that text, and any key with spaces, is in quotes)");
    }
  }

  const toml::table& root() const { return root_; }
  const std::string& source() const { return source_; }
  std::string origin(const toml::node& node) const { return place(source_, node.source().begin.line); }

  template <class... Parts>
  [[noreturn]] void refuse_at(const toml::node& node, const Parts&... cause) const {
    refuse(origin(node), ": ", cause...);
  }

  /// A table's keys and values, in the order written.
  List<Entry> entries(const toml::node& node, std::string_view key) const {
    if (!node.is_table()) refuse_at(node, quote(key), " must be a section, headed [", key, "]");
    List<Entry> all;
    for (const auto& [name, value] : *node.as_table()) all.emplace_back(name.str(), &value);
    std::ranges::sort(all, [](const Entry& a, const Entry& b) {
      return a.second->source().begin < b.second->source().begin;
    });
    return all;
  }

  List<const toml::node*> items(const toml::node& node, std::string_view key) const {
    if (!node.is_array()) refuse_at(node, quote(key), " must be a list, in [ and ]");
    List<const toml::node*> all;
    for (const toml::node& item : *node.as_array()) all.push_back(&item);
    return all;
  }

  std::string text(const toml::node& node, std::string_view key) const {
    if (!node.is_string()) refuse_at(node, quote(key), " takes text in quotes");
    return node.as_string()->get();
  }

  Labels texts(const toml::node& node, std::string_view key) const {
    Labels all;
    for (const toml::node* item : items(node, key)) all.push_back(text(*item, key));
    return all;
  }

  /// One of `allowed`, which are in lower case, typed in any case.
  std::string choice(const toml::node& node, std::string_view key, const Labels& allowed) const {
    const std::string typed = text(node, key);
    std::string word = lowercase(trim_typed(typed));
    if (std::ranges::find(allowed, word) == allowed.end()) {
      refuse_at(node, quote(key), " must be \"", join(allowed, "\" or \""), "\", not ", quote(typed),
                suggestion(word, allowed));
    }
    return word;
  }

  bool flag(const toml::node& node, std::string_view key) const {
    if (!node.is_boolean()) refuse_at(node, quote(key), " must be true or false, without quotes");
    return node.as_boolean()->get();
  }

  double number(const toml::node& node, std::string_view key) const {
    if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
    if (!node.is_floating_point() || !std::isfinite(node.as_floating_point()->get())) {
      refuse_at(node, quote(key), " takes a finite number, without quotes");
    }
    return node.as_floating_point()->get();
  }

  List<double> numbers(const toml::node& node, std::string_view key) const {
    List<double> all;
    for (const toml::node* item : items(node, key)) all.push_back(number(*item, key));
    return all;
  }

  int count(const toml::node& node, std::string_view key, Index most) const {
    const double value = number(node, key);
    if (value != std::floor(value) || value < 1 || value > static_cast<double>(most)) {
      refuse_at(node, quote(key), " must be a whole number from 1 to ", most, ", not ", value);
    }
    return static_cast<int>(value);
  }

 private:
  std::string source_;
  toml::table root_;
};

}  // namespace detail
}  // namespace rankwise
