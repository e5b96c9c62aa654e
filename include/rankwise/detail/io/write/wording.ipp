#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/wording.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string fixed(double number, int decimals) {
  std::array<char, 400> digits{};
  const double shown = std::abs(number) < 0.5 * std::pow(10.0, -decimals) ? 0 : number;  // Never "-0.000".
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), shown,
                                       std::chars_format::fixed, decimals)
                             .ptr};
}

RANKWISE_INLINE std::string brief(double number, int significant) {
  std::array<char, 48> digits{};
  const int precision = std::abs(number) < 1e9 && std::abs(number) >= 1
                            ? std::max(significant, 1 + static_cast<int>(std::log10(std::abs(number) + 0.5)))
                            : significant;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                       std::chars_format::general, precision)
                             .ptr};
}

RANKWISE_INLINE std::string percent(double probability) {
  if (probability <= 0 || probability >= 1) return probability <= 0 ? "0%" : "100%";
  if (probability < 0.001 || probability > 0.999) return probability < 0.5 ? "<0.1%" : ">99.9%";
  return fixed(100 * probability, 1) + "%";
}

RANKWISE_INLINE const char* direction_word(const Criterion& criterion) {
  return criterion.direction == Direction::minimize ? "min" : "max";
}

RANKWISE_INLINE std::string heading_of(const Criterion& criterion) {
  return detail::concat(criterion.name, " (", direction_word(criterion), ')');
}

RANKWISE_INLINE std::string value_text(const Criterion& criterion, double value) {
  const Labels& levels = criterion.scale.levels;
  return levels.empty() ? brief(value, 6)
                        : levels[std::clamp<Index>(std::lround(value), 0, levels.count() - 1)];
}

RANKWISE_INLINE std::string cell_text(const Table& table, Index alternative, Index criterion) {
  const UncertainValue* cell = table.uncertain(alternative, criterion);
  return cell != nullptr ? cell->text()
                         : value_text(table.criteria()[criterion], table.values()(alternative, criterion));
}

RANKWISE_INLINE std::string stop_note(Stopped stopped) {
  if (stopped == Stopped::no) return {};
  return stopped == Stopped::callback     ? " (interrupted)"
         : stopped == Stopped::time_limit ? " (stopped by the time limit)"
                                          : " (stopped by the work limit)";
}

RANKWISE_INLINE std::string stop_sentence(Stopped stopped, std::string_view work,
                                          std::string_view consequence) {
  return detail::concat(work, " did not finish", stop_note(stopped), ", so ", consequence, '.');
}

RANKWISE_INLINE Labels numerals(Index count) {
  Labels all;
  while (all.count() < count) all.push_back(detail::concat(all.count() + 1));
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
  if (count == 1) return detail::concat("1 ", one);
  return many.empty() ? detail::concat(count, ' ', one, 's') : detail::concat(count, ' ', many);
}

RANKWISE_INLINE std::string listed(const Labels& names, Index most) {
  if (names.count() <= most) return detail::join(names, ", ");
  return detail::concat(detail::join(Labels(names.begin(), names.begin() + most), ", "), " and ",
                        names.count() - most, " more");
}

RANKWISE_INLINE std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, ' ');
  return text;
}

}  // namespace rankwise::io
