#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/cell.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"

/// Cells such as normal(11.7, 2.5), [3, 5] and 0.3: 100 | 0.7: 20.
namespace rankwise::detail::uncertain_cell {

inline List<std::string_view> split(std::string_view text, char separator) {
  List<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos;
       text.remove_prefix(std::min(end, text.size() - 1) + 1)) {
    end = text.find(separator);
    parts.push_back(trim_typed(text.substr(0, end)));
    if (text.empty()) break;
  }
  return parts;
}

/// The length of a word and its opening parenthesis, or of a square bracket, at the start. Otherwise 0.
inline std::size_t opening_length(std::string_view text) {
  if (text.starts_with('[')) return 1;
  std::size_t end = 0;
  while (end < text.size() && is_letter(text[end])) ++end;
  const std::size_t word = end;
  while (end < text.size() && text[end] == ' ') ++end;
  return word > 3 && text.substr(end).starts_with('(') ? end + 1 : 0;
}

/// A lottery needs a bar, so that a time such as 1:30 is never taken for one.
inline bool is_uncertain(std::string_view cell) {
  if (cell.ends_with(')') || cell.ends_with(']')) {
    if (opening_length(cell) > 0) return true;
  }
  return cell.find('|') != std::string_view::npos;
}

/// `mark` settles a number such as 1,234, if it is known.
inline double number_in(std::string_view text, std::optional<char> mark) {
  const auto [point, comma, unit] = io::number_readings(text);
  if (!point && !comma) refuse(quote(text), " is not a finite number");
  if (point && comma && point != comma && !mark) {
    refuse(quote(text), " may be ", *point, " or ", *comma,
           "; write it without thousands separators or with a fourth decimal, or state the decimal_mark");
  }
  return comma && (!point || mark == ',') ? *comma : *point;
}

/// In normal(250, 10%), the 10% may be 10 or 25.
inline void require_one_unit(std::string_view cell, const List<std::string_view>& numbers) {
  const auto is_percent = [](std::string_view text) { return io::number_readings(text).unit == "%"; };
  const auto is_other = [&](std::string_view text) { return !is_percent(text) && number_in(text, '.') != 0; };
  if (std::ranges::any_of(numbers, is_percent) && std::ranges::any_of(numbers, is_other))
    refuse(quote(cell), " mixes percentages with other values; write them all one way");
}

inline double probability_in(std::string_view text, std::optional<char> mark) {
  if (const List<std::string_view> parts = split(text, '/'); parts.count() == 2)
    return number_in(parts[0], mark) / number_in(parts[1], mark);
  const char own =
      text.find(',') == std::string_view::npos ? '.' : ',';  // No probability is in the thousands.
  return number_in(text, own) / (text.ends_with('%') ? 100 : 1);
}

inline UncertainValue read_lottery(std::string_view cell, std::optional<char> mark) {
  limits::require(std::ranges::count(cell, '|') + 1, limits::lottery_outcomes, "outcomes in a lottery");
  List<Outcome> outcomes;
  List<std::string_view> values;
  for (const std::string_view outcome : split(cell, '|')) {
    const List<std::string_view> parts = split(outcome, ':');
    if (parts.count() != 2) refuse(quote(outcome), " is not an outcome such as 0.3: 100");
    outcomes.push_back({probability_in(parts[0], mark), number_in(parts[1], mark)});
    values.push_back(parts[1]);
  }
  require_one_unit(cell, values);
  return UncertainValue::lottery(outcomes);
}

inline UncertainValue read(std::string_view cell, std::optional<char> mark) {
  if (cell.find('|') != std::string_view::npos) return read_lottery(cell, mark);
  const std::size_t opening = opening_length(cell);
  const std::string name = opening == 1 ? "uniform" : lowercase(trim_typed(cell.substr(0, opening - 1)));
  const Labels known = UncertainValue::family_names();
  if (std::ranges::count(known, name) == 0)
    refuse(quote(name), " is not a distribution (there are ", join(known, ", "), ")",
           suggestion(name, known));
  const std::string_view inside = cell.substr(opening, cell.size() - opening - 1);
  const bool has_semicolons = inside.find(';') != std::string_view::npos;
  const List<std::string_view> parts = split(inside, has_semicolons ? ';' : ',');
  if (const Index wanted = name == "triangular" ? 3 : 2; parts.count() != wanted) {
    refuse(quote(cell), " must have ", wanted, " numbers; if they hold commas, put semicolons between them");
  }
  List<double> p;
  // Commas between the numbers speak for decimal points. If the table has decimal commas, 1.200 is open.
  if (!has_semicolons) mark = mark == ',' ? std::nullopt : std::optional{'.'};
  for (const std::string_view part : parts) p.push_back(number_in(part, mark));
  require_one_unit(cell, parts);
  if ((name == "normal" && p[1] == 0) || (name == "uniform" && p[0] == p[1]))
    return UncertainValue::lottery({{1, p[0]}});
  if (name == "normal") return UncertainValue::normal(p[0], p[1]);
  if (name == "lognormal") return UncertainValue::lognormal(p[0], p[1]);
  if (name == "beta") return UncertainValue::beta(p[0], p[1]);
  return name == "uniform" ? UncertainValue::uniform(p[0], p[1])
                           : UncertainValue::triangular(p[0], p[1], p[2]);
}

/// People type normal(11.7, 2.5) into a comma-separated file without the quotes that its comma needs. This
/// adds them. Nothing if no cell needs any.
inline std::optional<std::string> with_distributions_quoted(std::string_view text) {
  std::size_t past_brackets = 0;  // Most tables have them only in the header.
  for (const char bracket : {'(', '['}) {
    while (const std::size_t next = text.find(bracket, past_brackets) + 1) past_brackets = next;
  }
  std::string out;
  std::size_t copied = 0;
  bool in_quotes = false;
  bool at_cell_start = true;
  for (std::size_t at = 0; at < past_brackets; ++at) {
    const char c = text[at];
    if (in_quotes) {
      in_quotes = c != '"';
      at_cell_start = !in_quotes;  // A doubled quote opens again at once.
      continue;
    }
    const std::string_view ahead = text.substr(at, 100);
    if (const std::size_t opening = at_cell_start && at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r'
                                        ? opening_length(ahead)
                                        : 0;
        opening > 0) {
      const std::size_t end = ahead.find_first_not_of("0123456789.,;eE+-% ", opening);
      const bool is_closed = end != std::string_view::npos && ahead[end] == (opening == 1 ? ']' : ')');
      const std::size_t next = is_closed ? text.find_first_not_of(' ', at + end + 1) : 0;
      if (is_closed && (next == std::string_view::npos ||
                        std::string_view{",;\t\r\n"}.find(text[next]) != std::string_view::npos)) {
        out += concat(text.substr(copied, at - copied), '"', ahead.substr(0, end + 1), '"');
        copied = at + end + 1;
        at += end;
      }
    }
    in_quotes = at_cell_start && c == '"';
    at_cell_start =
        std::string_view{",;\t\r\n"}.find(c) != std::string_view::npos || (at_cell_start && c == ' ');
  }
  return copied == 0 ? std::nullopt : std::optional{out.append(text.substr(copied))};
}

}  // namespace rankwise::detail::uncertain_cell
