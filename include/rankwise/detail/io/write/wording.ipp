#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iterator>
#include <limits>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

template <class... Format>
std::string digits_of(double number, Format... format) {
  std::array<char, 400> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format...).ptr};
}

/// Whether all but the first 11 digits are the noise of arithmetic on typed numbers.
inline bool looks_typed(double value) { return io::brief(value, 11) == io::brief(value, 14); }

/// The decimals of a value that nobody typed: six significant digits, and cents at least.
inline int shown_decimals(double value) {
  return std::max(2, 5 - static_cast<int>(std::floor(std::log10(std::abs(value)))));
}

/// A name as lists compare it: without letter case, or blanks beside its commas.
inline std::string list_key(std::string_view name) {
  std::string key;
  for (std::size_t start = 0; start <= name.size();) {
    const std::size_t end = std::min(name.find(',', start), name.size());
    (key += lowercase(trim(name.substr(start, end - start)))) += ',';
    start = end + 1;
  }
  return key;
}

/// The first name of a list. `rest` is left at the comma after it, or empty.
inline std::string take_listed_name(std::string_view& rest, const Labels& known) {
  const auto take_first = [&](std::size_t size) {
    const std::string_view taken = trim(rest.substr(0, size));
    rest.remove_prefix(std::min(size, rest.size()));
    return std::string{taken};
  };
  for (std::size_t end = rest.size(); end != 0 && end != std::string_view::npos;
       end = rest.rfind(',', end - 1)) {
    const std::string_view start = trim(rest.substr(0, end));
    if (std::ranges::find(known, start) != known.end()) return take_first(end);
    const auto like = std::ranges::find(known, known.empty() ? "" : list_key(start), list_key);
    if (like == known.end()) continue;
    take_first(end);
    return *like;
  }
  rest = trim(rest);
  const std::size_t closing = rest.starts_with('"') ? rest.find('"', 1) : std::string_view::npos;
  if (closing == std::string_view::npos) return take_first(rest.find(','));
  const std::string quoted = take_first(rest.find(',', closing));
  return quoted.back() == '"' ? quoted.substr(1, quoted.size() - 2) : quoted;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE std::string fixed(double number, int decimals) {
  const double shown = std::abs(number) < 0.5 * std::pow(10.0, -decimals) ? 0 : number;  // Never "-0.000".
  return detail::digits_of(shown, std::chars_format::fixed, decimals);
}

RANKWISE_INLINE std::string brief(double number, int significant) {
  const int precision = std::abs(number) < 1e9 && std::abs(number) >= 1
                            ? std::max(significant, 1 + static_cast<int>(std::log10(std::abs(number) + 0.5)))
                            : significant;
  return detail::digits_of(number, std::chars_format::general, precision);
}

RANKWISE_INLINE std::string in_full(double number) {
  const bool is_plain = std::abs(number) >= 1e-6 && std::abs(number) < 1e16;
  return is_plain ? detail::digits_of(number, std::chars_format::fixed) : concat(number + 0.0);
}

RANKWISE_INLINE std::string percent(double probability) {
  if (probability <= detail::tolerance::tie) return "0%";
  if (probability >= 1 - detail::tolerance::tie) return "100%";
  if (probability < 0.001 || probability > 0.999) return probability < 0.5 ? "<0.1%" : ">99.9%";
  return fixed(100 * probability, 1) + "%";
}

RANKWISE_INLINE const char* direction_word(const Criterion& criterion) {
  return criterion.direction == Direction::minimize ? "min" : "max";
}

RANKWISE_INLINE std::string heading_of(const Criterion& criterion) {
  if (const auto& target = criterion.scale.target)
    return concat(criterion.name, " (target ", in_full(*target), ')');
  return concat(criterion.name, " (", direction_word(criterion), ')');
}

RANKWISE_INLINE std::string value_text(const Criterion& criterion, double value) {
  const Labels& levels = criterion.scale.levels;
  if (!levels.empty()) return levels[std::clamp<Index>(std::lround(value), 0, levels.count() - 1)];
  if (detail::looks_typed(value)) return brief(value, 11);
  return std::abs(value) < 1e-4 || std::abs(value) > 1e15 ? brief(value, 6)
                                                          : fixed(value, detail::shown_decimals(value));
}

RANKWISE_INLINE std::string sufficient_value_text(const Criterion& criterion, double value) {
  if (!criterion.scale.levels.empty() || detail::looks_typed(value)) return value_text(criterion, value);
  const double steps = std::pow(10.0, std::min(detail::shown_decimals(value), 300));
  const bool more_is_better = criterion.direction == Direction::maximize;
  return brief((more_is_better ? std::ceil(value * steps) : std::floor(value * steps)) / steps, 15);
}

RANKWISE_INLINE std::string cell_text(const Table& table, Index alternative, Index criterion) {
  if (const UncertainValue* cell = table.uncertain(alternative, criterion)) return cell->text();
  const Criterion& column = table.criteria()[criterion];
  const double value = table.values()(alternative, criterion);
  // Nobody types more digits than a double keeps. Such a cell was worked out, as a mean of judges is.
  const bool is_typed =
      in_full(value).size() <= std::numeric_limits<double>::digits10 + 1 || std::abs(value) >= 1e9;
  return column.scale.levels.empty() && is_typed ? in_full(value) : value_text(column, value);
}

RANKWISE_INLINE std::string stop_note(Stopped stopped) {
  if (stopped == Stopped::no) return {};
  return stopped == Stopped::callback     ? " (interrupted)"
         : stopped == Stopped::time_limit ? " (stopped by the time limit)"
                                          : " (stopped by the work limit)";
}

RANKWISE_INLINE std::string stop_sentence(Stopped stopped, std::string_view work,
                                          std::string_view consequence) {
  return concat(work, " did not finish", stop_note(stopped), ", so ", consequence, '.');
}

RANKWISE_INLINE Labels numerals(Index count) {
  Labels all;
  while (all.count() < count) all.push_back(concat(all.count() + 1));
  return all;
}

RANKWISE_INLINE Labels names_of(const Labels& names, const List<Index>& chosen) {
  Labels found;
  for (const Index a : chosen) found.push_back(names[a]);
  return found;
}

RANKWISE_INLINE List<Index> numbered(List<Index> statements) {
  for (Index& i : statements) ++i;
  return statements;
}

RANKWISE_INLINE std::string counted(Index count, std::string_view one, std::string_view many) {
  if (count == 1) return concat("1 ", one);
  return many.empty() ? concat(count, ' ', one, 's') : concat(count, ' ', many);
}

RANKWISE_INLINE std::string listed(const Labels& names, Index most) {
  if (names.count() <= most) return join(names, ", ");
  return concat(join(Labels(names.begin(), names.begin() + most), ", "), " and ", names.count() - most,
                " more");
}

RANKWISE_INLINE std::string in_words(Labels names, Index most) {
  if (names.count() < 2 || names.count() > most) return listed(names, most);
  const std::string last = std::move(names.back());
  names.pop_back();
  return concat(join(names, ", "), " and ", last);
}

RANKWISE_INLINE std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, ' ');
  return text;
}

RANKWISE_INLINE Labels split_names(std::string_view typed, const Labels& known) {
  Labels with_commas;
  std::ranges::copy_if(known, std::back_inserter(with_commas), [](const std::string& name) {
    return name.find_first_of(",\"") != std::string::npos;
  });
  Labels names;
  while (!typed.empty()) {
    std::string name = detail::take_listed_name(typed, with_commas);
    if (!name.empty()) names.push_back(std::move(name));
    if (!typed.empty()) typed.remove_prefix(1);
  }
  return names;
}

}  // namespace rankwise::io
