#pragma once

#include <array>
#include <string>
#include <string_view>

/// Small scanners for text as people type or paste it. Each `take` removes what it matches.
namespace rankwise::detail {

/// ASCII blanks, then the no-break, narrow no-break, thin and zero-width spaces.
inline constexpr std::array<std::string_view, 8> typed_blanks{" ",      "\t",     "\r",     "\n",
                                                              "\u00A0", "\u202F", "\u2009", "\u200B"};

/// The hyphen, the minus sign, and the en dash that word processors put in their place.
inline constexpr std::array<std::string_view, 3> minus_signs{"-", "\u2212", "\u2013"};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

/// The first of `starts` that the text starts with, or an empty view.
template <class Range>
constexpr std::string_view take_any(std::string_view& text, const Range& starts) {
  for (const std::string_view start : starts) {
    if (text.starts_with(start.front()) && take(text, start)) return start;
  }
  return {};
}

template <class Range>
constexpr std::string_view take_any_from_end(std::string_view& text, const Range& ends) {
  for (const std::string_view end : ends) {
    if (!text.ends_with(end)) continue;
    text.remove_suffix(end.size());
    return end;
  }
  return {};
}

constexpr std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

constexpr bool is_visible_ascii(char c) { return c > ' ' && c <= '~'; }

constexpr bool take_blanks(std::string_view& text) {
  const std::size_t before = text.size();
  while (!text.empty() && !is_visible_ascii(text.front())) {
    if (take_any(text, typed_blanks).empty()) break;
  }
  return text.size() < before;
}

/// Without any of the typed_blanks at its ends.
constexpr std::string_view trim_typed(std::string_view text) {
  take_blanks(text);
  while (!text.empty() && !is_visible_ascii(text.back())) {
    if (take_any_from_end(text, typed_blanks).empty()) break;
  }
  return text;
}

/// A name in the form in which it is kept: trimmed, and with each run of blanks as one space.
inline std::string single_spaced(std::string_view text) {
  std::string out;
  for (text = trim_typed(text); !text.empty(); text.remove_prefix(1)) {
    if (take_blanks(text)) out += ' ';
    out += text.front();
  }
  return out;
}

}  // namespace rankwise::detail
