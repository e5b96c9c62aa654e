#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/core/statement_syntax.hpp"

/// "Coda in fund" and "Faro in reject..reserve".
namespace rankwise::detail::syntax {

/// Whether a name that is not in quotes holds a relation sign.
inline bool holds_sign(std::string_view name) {
  name = trim_typed(name);
  const bool is_quoted = name.ends_with('\'') || name.ends_with("’");
  if (is_quoted && (name.starts_with('\'') || name.starts_with("‘"))) {
    take_quoted(name);
  }
  for (; !name.empty(); name.remove_prefix(1)) {
    if (take_sign(name)) return true;
  }
  return false;
}

/// Nothing unless the text has that form. It is a chain instead if it holds a sign outside quotes.
inline std::optional<ClassAssignment> read_class_assignment(std::string_view text, const Table& table) {
  constexpr std::string_view word = " in ";
  constexpr std::string_view dots = "..";
  const std::string lower = lowercase(text);
  std::optional<std::string_view> unknown;
  for (std::size_t at = lower.find(word); at != std::string::npos; at = lower.find(word, at + 1)) {
    std::string_view subject = trim_typed(text.substr(0, at));
    if (lowercase(subject).ends_with(" is") && !find_name(table.alternatives(), subject))
      subject.remove_suffix(3);
    const std::string_view classes = text.substr(at + word.size());
    const std::size_t split = classes.find(dots);
    const std::string_view worst = classes.substr(0, split);
    const std::string_view best =
        split == std::string_view::npos ? worst : classes.substr(split + dots.size());
    const bool is_inside_quotes = subject.starts_with('\'') && !subject.ends_with('\'');
    if (is_inside_quotes || holds_sign(subject) || holds_sign(worst) || holds_sign(best)) continue;
    if (const auto row = find_name(table.alternatives(), name_in(subject)))
      return ClassAssignment{table.alternatives()[*row], name_in(worst), name_in(best)};
    unknown = subject;
  }
  if (unknown) index_of_name(table.alternatives(), name_in(*unknown));  // It throws, with the nearest name.
  return std::nullopt;
}

}  // namespace rankwise::detail::syntax
