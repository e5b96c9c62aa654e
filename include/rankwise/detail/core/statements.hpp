#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>

#include "rankwise/core/claims.hpp"
#include "rankwise/detail/text.hpp"

namespace rankwise::detail {

/// A name as a statement spells it: in single quotes, with its own doubled, unless it is one plain word.
inline std::string spelled(std::string_view name) {
  if (name.find_first_of(" \t'<>=~-+*/(),") == std::string_view::npos) return std::string{name};
  std::string out = "'";
  for (const char c : name) out.append(c == '\'' ? 2 : 1, c);
  return out + "'";
}

inline std::string weight_text(std::string_view criterion) { return concat("w(", spelled(criterion), ")"); }

constexpr std::string_view symbol_of(Sense sense, std::string_view equal) {
  return sense == Sense::strict ? " > " : sense == Sense::weak ? " >= " : equal;
}

inline std::string text_of(const WeightRelation& relation) {
  std::string text;
  for (const auto& [factor, criterion] : relation.terms) {
    const double size = factor < 0 ? -factor : factor;
    text += factor < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    text += concat(size == 1 ? "" : concat(size, " * "), weight_text(criterion));
  }
  return concat(text, symbol_of(relation.sense, " = "), relation.number);
}

/// Half a unit of the last digit of a weight such as 0.333, 33.3% or 5e-2. A whole number, and anything that
/// is computed, such as 1/3, is exact.
inline double rounding_of(std::string_view number) {
  int place = 0;
  if (number.ends_with('%')) {
    number = trim(number.substr(0, number.size() - 1));
    place = -2;
  }
  if (const std::size_t mark = number.find_first_of("eE"); mark != std::string_view::npos) {
    short exponent = 0;
    const char* last = number.data() + number.size();
    if (std::from_chars(number.data() + mark + 1, last, exponent).ptr != last) return 0;
    place += exponent;
    number = number.substr(0, mark);
  }
  if (number.find_first_not_of("0123456789.,") != std::string_view::npos) return 0;
  if (const std::size_t point = number.find_first_of(".,"); point != std::string_view::npos)
    place -= static_cast<int>(number.size() - point - 1);
  return place < 0 ? std::pow(10.0, place) / 2 : 0;
}

}  // namespace rankwise::detail
