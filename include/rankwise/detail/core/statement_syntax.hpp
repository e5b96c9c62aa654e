#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/statements.hpp"
#include "rankwise/detail/typed_text.hpp"

/// What every kind of statement shares: names, quotes, and sides joined by relation signs.
namespace rankwise::detail::syntax {

struct Sign {
  std::string_view symbol;
  Sense sense = Sense::strict;
  bool is_reversed = false;  ///< The greater side is on the right.
};

/// A symbol stands before any that it starts with.
inline constexpr std::array<Sign, 21> signs{{
    {">=", Sense::weak},        {"=>", Sense::weak},        {"≥", Sense::weak},
    {"⩾", Sense::weak},         {"≽", Sense::weak},         {"⪰", Sense::weak},
    {"≿", Sense::weak},         {"<=", Sense::weak, true},  {"=<", Sense::weak, true},
    {"≤", Sense::weak, true},   {"⩽", Sense::weak, true},   {"≼", Sense::weak, true},
    {"⪯", Sense::weak, true},   {">", Sense::strict},       {"≻", Sense::strict},
    {"<", Sense::strict, true}, {"≺", Sense::strict, true}, {"==", Sense::equal},
    {"=", Sense::equal},        {"~", Sense::equal},        {"∼", Sense::equal},
}};

inline std::optional<Sign> take_sign(std::string_view& text) {
  for (const Sign& sign : signs) {
    if (take(text, sign.symbol)) return sign;
  }
  return std::nullopt;
}

/// The name in the single quotes that the text starts with, if it does. Curly quotes serve too.
inline std::optional<std::string> take_quoted(std::string_view& text) {
  const std::string_view start = text;
  const bool is_straight = take(text, "'");
  if (!is_straight && !take(text, "‘")) return std::nullopt;
  const std::string_view closing = is_straight ? "'" : "’";
  std::string name;
  for (;;) {
    const std::size_t end = text.find(closing);
    if (end == std::string_view::npos) {
      refuse("the quote in ", quote(start), " is not closed; within quotes, double a name's own quote");
    }
    name += text.substr(0, end);
    text.remove_prefix(end + closing.size());
    if (!take(text, closing)) return name;
    name += closing;
  }
}

/// The name that a whole piece of text spells, in quotes or not.
inline std::string name_in(std::string_view text) {
  text = trim_typed(text);
  const auto quoted = take_quoted(text);
  if (quoted && !text.empty()) refuse("unexpected ", quote(trim_typed(text)), " after ", quote(*quoted));
  return quoted ? *quoted : std::string{text};
}

inline std::optional<Index> find_name(const Names& names, std::string_view name) {
  const auto found = names.find(name);
  return found ? found : names.find(single_spaced(name));
}

inline Index index_of_name(const Names& names, std::string_view name) {
  const auto found = find_name(names, name);
  return found ? *found : names.index_of(name);
}

/// "A > B ~ C" has three sides and two signs.
struct Chain {
  List<std::string_view> sides;
  List<Sign> signs;

  /// Calls link(greater, sense, lesser) for each sign, given what each side was read as.
  template <class Side, class Link>
  List<Claim> claims(const List<Side>& read, const Link& link) const {
    List<Claim> all;
    for (Index i = 0; i < signs.count(); ++i) {
      const bool is_reversed = signs[i].is_reversed;
      all.emplace_back(link(read[is_reversed ? i + 1 : i], signs[i].sense, read[is_reversed ? i : i + 1]));
    }
    return all;
  }
};

/// At the word "on" before a list of criteria, takes all of it but the blank that ends it.
inline bool take_on(std::string_view& text) {
  if (lowercase(text.substr(0, 3)) != "on ") return false;
  text.remove_prefix(2);
  return true;
}

/// Cuts at the signs outside quotes. A quote opens only where a name can start, so O'Neill needs none.
inline Chain split_chain(std::string_view text) {
  Chain chain;
  std::string_view side = text;
  bool name_can_start = true;
  while (!text.empty()) {
    if (take_blanks(text)) continue;
    const std::size_t length = side.size() - text.size();
    if (name_can_start && take_quoted(text)) {
      name_can_start = false;
    } else if (const auto sign = take_sign(text)) {
      chain.sides.push_back(trim_typed(side.substr(0, length)));
      chain.signs.push_back(*sign);
      limits::require(chain.signs.count(), limits::statement_links, "signs in one statement");
      if (chain.sides.back().empty()) refuse("nothing stands before ", quote(sign->symbol));
      side = text;
      name_can_start = true;
    } else {
      name_can_start = text.front() == '(' || text.front() == ',' || text.front() == '-' || take_on(text);
      text.remove_prefix(1);
    }
  }
  if (chain.signs.empty()) refuse("it compares nothing; use one of > >= ~ = <= <");
  chain.sides.push_back(trim_typed(side));
  if (chain.sides.back().empty()) refuse("nothing stands after ", quote(chain.signs.back().symbol));
  return chain;
}

/// Takes one of some words, in any letter case, and the "(" after it.
inline bool take_opening(std::string_view& text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (lowercase(text.substr(0, word.size())) != word) continue;
    std::string_view rest = text.substr(word.size());
    take_blanks(rest);
    if (!take(rest, "(")) continue;
    text = rest;
    return true;
  }
  return false;
}

}  // namespace rankwise::detail::syntax
