#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/uncertain_cell.hpp"
#include "rankwise/io/decision_terms.hpp"
#include "rankwise/risk/utility_function.hpp"

namespace rankwise::detail::terms {

/// The trimmed parts between the separators that stand outside brackets.
inline List<std::string_view> parts_of(std::string_view text, char separator) {
  List<std::string_view> parts;
  Index depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i == text.size() || (text[i] == separator && depth == 0)) {
      parts.push_back(trim_typed(text.substr(start, i - start)));
      start = i + 1;
    } else {
      depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    }
  }
  return parts;
}

/// A point is a decimal point, and 1,000 is refused as ambiguous.
inline double number(std::string_view text) {
  const bool has_comma = text.find(',') != std::string_view::npos;
  return uncertain_cell::number_in(trim_typed(text), has_comma ? std::nullopt : std::optional{'.'});
}

/// Also 30% or 1/3.
inline double probability(std::string_view text) { return uncertain_cell::probability_in(text, '.'); }

inline risk::Lottery lottery(std::string_view text, Index depth) {
  limits::require(depth, limits::lottery_nesting, "lotteries within each other");
  if (text.find(':') == std::string_view::npos) return risk::Lottery::certain(number(text));
  List<std::pair<double, risk::Lottery>> branches;
  for (const std::string_view branch : parts_of(text, '|')) {
    const List<std::string_view> sides = parts_of(branch, ':');
    if (sides.count() != 2) refuse(quote(branch), " is not a probability, a colon and an outcome");
    const bool is_nested =
        sides[1].starts_with('(') && sides[1].ends_with(')') && sides[1].find(':') != std::string_view::npos;
    branches.emplace_back(probability(sides[0]),
                          lottery(is_nested ? sides[1].substr(1, sides[1].size() - 2) : sides[1], depth + 1));
  }
  return risk::Lottery::compound(branches);
}

inline risk::UtilityFunction utility(std::string_view text) {
  using risk::UtilityFunction;
  const std::size_t open = text.find('(');
  const std::string family = lowercase(trim_typed(text.substr(0, open)));
  List<double> numbers;
  List<risk::Gamble> answers;
  if (open != std::string_view::npos && !text.ends_with(')')) refuse("the bracket is not closed");
  if (open != std::string_view::npos && text.size() > open + 2) {
    for (const std::string_view part : parts_of(text.substr(open + 1, text.size() - open - 2), ',')) {
      const List<std::string_view> sides = parts_of(part, '=');
      sides.count() == 2 ? answers.push_back({number(sides[0]), probability(sides[1])})
                         : numbers.push_back(number(part));
    }
  }
  if (family == "assessed" && numbers.count() == 2)
    return UtilityFunction::assessed(numbers[0], numbers[1], answers);
  const Index count = answers.empty() ? numbers.count() : -1;
  numbers.resize(2);
  if (family == "linear" && count == 0) return UtilityFunction::linear();
  if ((family == "log" || family == "logarithmic") && (count == 0 || count == 1))
    return UtilityFunction::logarithmic(numbers[0]);
  if ((family == "exp" || family == "exponential") && count == 1)
    return UtilityFunction::exponential(numbers[0]);
  if (family == "power" && (count == 1 || count == 2)) return UtilityFunction::power(numbers[0], numbers[1]);
  refuse(
      "write linear, log(WEALTH), exponential(TOLERANCE), power(EXPONENT, WEALTH) or assessed(WORST, BEST, "
      "OUTCOME=PROBABILITY, ...)");
}

}  // namespace rankwise::detail::terms

namespace rankwise::io {

RANKWISE_INLINE risk::Lottery parse_lottery(std::string_view text) {
  return detail::at_place(detail::quote(text), [&] { return detail::terms::lottery(text, 0); });
}

RANKWISE_INLINE risk::UtilityFunction parse_utility(std::string_view text) {
  return detail::at_place("the utility " + detail::quote(text),
                          [&] { return detail::terms::utility(detail::trim_typed(text)); });
}

RANKWISE_INLINE std::pair<std::string, std::string> parse_setting(std::string_view text, Equals sign) {
  const std::size_t at = sign == Equals::first ? text.find('=') : text.rfind('=');
  if (at == std::string_view::npos) detail::refuse(detail::quote(text), " should be a name, '=' and a value");
  return {detail::single_spaced(text.substr(0, at)), detail::single_spaced(text.substr(at + 1))};
}

RANKWISE_INLINE double parse_amount(std::string_view text) { return detail::terms::number(text); }

RANKWISE_INLINE List<double> parse_shares(std::string_view text) {
  List<double> numbers;
  for (const std::string_view part : detail::terms::parts_of(text, ','))
    numbers.push_back(detail::terms::probability(part));
  return numbers;
}

}  // namespace rankwise::io
