#pragma once

#include <fast_float/fast_float.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "rankwise/detail/typed_text.hpp"

namespace rankwise {
namespace io {

/// What a cell means under each decimal mark: "1,5" has one reading, "1,234" two, and "n/a" none.
struct NumberReadings {
  std::optional<double> with_point = {};
  std::optional<double> with_comma = {};
  /// "%", a currency, or nothing. It does not scale the number: 30% is 30.
  std::string_view unit = {};

  bool is_number() const { return with_point || with_comma; }
};

}  // namespace io

namespace detail::number_format {

/// A unit stands before any that it starts or ends with.
inline constexpr std::array<std::string_view, 35> units{
    "%",   "US$", "CA$", "AU$", "NZ$", "HK$", "R$",  "C$",  "A$",  "$",   "€",  "£",
    "¥",   "￥",  "₹",   "₩",   "₽", "₺",   "₪",   "zł",  "Kč",  "kr.", "kr", "EUR",
    "USD", "GBP", "CHF", "JPY", "CNY", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN"};

inline constexpr std::array<std::string_view, 8> group_marks{",", ".",      "'",      "’",
                                                             " ", "\u00A0", "\u202F", "\u2009"};

inline std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const auto [end, fault] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Unsigned digits, perhaps in groups as in 1,234,567 or 12,34,567, with a given decimal mark.
inline std::optional<double> grouped_number(std::string_view text, std::string_view decimal_mark) {
  std::string plain{take_digits(text)};
  if (!text.empty() && !text.starts_with(decimal_mark)) {
    if (const std::string_view mark = take_any(text, group_marks); !mark.empty()) {
      if (plain.empty() || plain.size() > 3 || plain.front() == '0') return std::nullopt;
      for (bool more = true; more;) {
        const std::string_view group = take_digits(text);
        more = take(text, mark);
        if (group.size() != 3 && !(more && group.size() == 2 && mark == ",")) return std::nullopt;
        plain += group;
      }
      if (!text.empty() && !text.starts_with(decimal_mark)) return std::nullopt;
    }
  }
  if (take(text, decimal_mark)) (plain += '.') += take_digits(text);
  if (plain.empty() || !(text.empty() || text.front() == 'e' || text.front() == 'E')) return std::nullopt;
  return plain_number(plain += text);
}

/// Takes the signs and the unit from around the digits, as in -$5, $-5, ($5) and 5 €. Gives 1 or -1.
inline double take_sign_and_unit(std::string_view& text, std::string_view& unit) {
  double sign = 0;
  for (int pass = 0; pass < 2 && !text.empty(); ++pass) {
    if (sign == 0 && text.front() == '(' && text.back() == ')') {
      text = text.substr(1, text.size() - 2);
      sign = -1;
    } else if (sign == 0) {
      sign = take(text, "+") ? 1 : take_any(text, minus_signs).empty() ? 0 : -1;
    }
    text = trim_typed(text);
    if (unit.empty() && !text.empty() && !is_digit(text.front())) unit = take_any(text, units);
    if (unit.empty() && !text.empty() && !is_digit(text.back())) unit = take_any_from_end(text, units);
    text = trim_typed(text);
  }
  return sign < 0 ? -1 : 1;
}

}  // namespace detail::number_format

namespace io {

/// Reads one trimmed cell. NaN and infinities are not numbers.
inline NumberReadings number_readings(std::string_view cell) {
  using namespace detail::number_format;
  // Most cells are plain. Of those, only one shaped like 1.234 can have a second, different reading.
  if (const auto value = plain_number(cell)) {
    if (cell.find('.') == std::string_view::npos) return {value, value};
    if (cell.size() < 5 || cell[cell.size() - 4] != '.') return {value};
    const bool is_negative = detail::take(cell, "-");
    const auto grouped = grouped_number(cell, ",");
    return {value, grouped && is_negative ? std::optional{-*grouped} : grouped};
  }
  NumberReadings readings;
  const double sign = take_sign_and_unit(cell, readings.unit);
  if (const auto value = grouped_number(cell, ".")) readings.with_point = sign * *value;
  if (const auto value = grouped_number(cell, ",")) readings.with_comma = sign * *value;
  return readings;
}

}  // namespace io

namespace detail {

/// A plain number such as 1.234 with a fourth decimal, so that it cannot pass for a thousand.
inline std::string with_one_reading(std::string number) {
  const bool has_three_decimals = number.size() > 4 && number[number.size() - 4] == '.';
  if (has_three_decimals && io::number_readings(number).with_comma) number += '0';
  return number;
}

}  // namespace detail
}  // namespace rankwise
