#pragma once

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/io/text_file.hpp"

namespace rankwise {
namespace limits {

inline constexpr Index toml_bytes = Index{16} << 20;
inline constexpr Index toml_nesting = 16;

}  // namespace limits

namespace detail {

/// Takes the TOML string that the text starts with, of any of the four kinds.
inline void take_toml_string(std::string_view& text) {
  const char mark = text.front();
  const std::string_view fence = text.substr(0, text.starts_with(std::string(3, mark)) ? 3 : 1);
  text.remove_prefix(fence.size());
  while (!text.empty() && !take(text, fence)) {
    text.remove_prefix(mark == '"' && text.front() == '\\' && text.size() > 1 ? 2 : 1);
  }
  while (fence.size() == 3 && text.starts_with(mark)) text.remove_prefix(1);
}

/// Refuses what would crash toml++ 3.3. It recurses without limit on the parts of a dotted key, fails
/// assertions on a stray '}', a section without a name and a date with half a time, and is undefined on an
/// unquoted accent.
inline void screen_toml(std::string_view text, std::string_view source) {
  std::string_view rest = text;
  const auto refuse_here = [&](const auto&... cause) {
    refuse(place(source, line_at(text, text.size() - rest.size() - 1)), ": ", cause...);
  };
  std::string open;  // The closing bracket that each open one awaits.
  Index dots = 0;
  bool in_value = false;
  while (!rest.empty()) {
    const char c = rest.front();
    if (c == '"' || c == '\'') {
      take_toml_string(rest);
      continue;
    }
    if (static_cast<unsigned char>(c) > 0x7F) {
      refuse_here("an accent, a curly quote or a no-break space stands outside quotes, at ",
                  quote(trim(rest.substr(0, rest.find('\n')))),
                  "; use plain spaces, and put such a key or text in straight quotes");
    }
    rest.remove_prefix(c == '#' ? std::min(rest.find('\n'), rest.size()) : 1);
    if (c == '[' && open.empty() && !in_value) {
      const std::size_t key = rest.find_first_not_of(" \t", rest.starts_with('[') ? 1 : 0);
      const char first = key == std::string_view::npos ? ' ' : lowercase(rest.substr(key, 1)).front();
      if (!is_digit(first) && !(first >= 'a' && first <= 'z') &&
          std::string_view{"_-\"'"}.find(first) == std::string_view::npos) {
        refuse_here("expected a section's name after '['");
      }
    }
    if (c == '[' || c == '{') open += c == '[' ? ']' : '}';
    if (c == ']' || c == '}') {
      if (!open.ends_with(c)) refuse_here("this '", c, "' does not match the last open bracket");
      open.pop_back();
    }
    if (is_digit(c) && rest.size() > 1 && rest[0] == ' ' && is_digit(rest[1])) {
      refuse_here("a space stands between digits; write a number without it, and a name in quotes");
    }
    if (c == '.') ++dots;
    if (c == ',' || c == '=' || c == '\n') dots = 0;
    if (open.empty() && (c == '=' || c == '\n')) in_value = c == '=';
    if (std::ssize(open) + dots > limits::toml_nesting) {
      refuse_here("nested too deeply (the limit is ", limits::toml_nesting, " levels)");
    }
  }
}

/// A parsed TOML text, whose values are read by type. Each error names the line and the key.
class TomlDocument {
 public:
  using Entry = std::pair<std::string, const toml::node*>;

  TomlDocument(std::string_view bytes, std::string source) : source_{std::move(source)} {
    const std::string_view text = io::utf8_text(bytes, source_);
    screen_toml(text, source_);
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
