#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

namespace rankwise::detail {

inline void append(std::string& out, std::string_view text) { out += text; }
inline void append(std::string& out, char character) { out += character; }

/// The shortest digits that read back as the same number, whatever the host's locale.
template <class Number>
requires std::integral<Number> || std::floating_point<Number>
void append(std::string& out, Number number) {
  std::array<char, 48> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// concat("row ", 3, " of ", name): text and numbers joined into one string.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string out;
  (append(out, parts), ...);
  return out;
}

template <class Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string out;
  std::string_view before;
  for (const auto& part : parts) {
    out += before;
    append(out, part);
    before = separator;
  }
  return out;
}

/// A user's text in quotes for a message, cut short if it would swamp it.
inline std::string quote(std::string_view text) {
  std::size_t shown = 200;
  if (text.size() <= shown) return concat('\'', text, '\'');
  while (shown > 0 && (static_cast<unsigned char>(text[shown]) & 0xC0U) == 0x80U) --shown;
  return concat('\'', text.substr(0, shown), "...'");
}

inline std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Lowers ASCII letters and leaves other bytes alone.
inline std::string lowercase(std::string_view text) {
  std::string out{text};
  for (char& c : out) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return out;
}

}  // namespace rankwise::detail
