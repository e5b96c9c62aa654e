#pragma once

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/io/read/toml_screen.hpp"

/// Values as a problem file spells them, each on one line.
namespace rankwise::detail {

inline std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out.exceptions(std::ios::badbit);  // Or running out of memory would only cut the text short.
  out << toml::toml_formatter{toml::value<std::string>{text}, toml::format_flags::allow_unicode_strings};
  return out.str();
}

inline std::string toml_key(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, is_bare_key_letter) ? std::string{name}
                                                                        : toml_string(name);
}

/// It reads back as the same number. A huge one is a float, since TOML's integers end at 64 bits.
inline std::string toml_number(double number) {
  constexpr double exact_integers = 0x1p53;
  if (number == std::floor(number) && std::abs(number) < exact_integers)
    return concat(static_cast<std::int64_t>(number));
  const std::string text = concat(number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

inline std::string toml_list(Labels texts) {
  for (std::string& text : texts) text = toml_string(text);
  return concat('[', join(texts, ", "), ']');
}

inline std::string toml_list(const List<double>& numbers) {
  Labels texts;
  for (const double number : numbers) texts.push_back(toml_number(number));
  return concat('[', join(texts, ", "), ']');
}

}  // namespace rankwise::detail
