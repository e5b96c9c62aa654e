#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/detail/typed_text.hpp"
#include "rankwise/io/table_columns.hpp"

/// What a column's heading says of it.
namespace rankwise::detail {

/// Reads "min", "Max", "minimise" and the like.
inline std::optional<Direction> direction_named(std::string_view word) {
  const std::string lower = lowercase(trim_typed(word));
  if (lower == "min" || lower == "minimize" || lower == "minimise") return Direction::minimize;
  if (lower == "max" || lower == "maximize" || lower == "maximise") return Direction::maximize;
  return std::nullopt;
}

/// What stands between the levels in a heading, and between the ends of a range.
inline constexpr std::string_view level_separator = " < ";
inline constexpr std::string_view range_separator = " to ";

/// The opening and closing brackets of a heading.
inline constexpr std::array<std::array<std::string_view, 2>, 3> heading_brackets{
    {{"(", ")"}, {"[", "]"}, {"（", "）"}}};

inline Labels levels_in_heading(std::string_view text) {
  Labels levels;
  for (auto end = text.find(level_separator); end != std::string_view::npos;
       end = text.find(level_separator)) {
    levels.emplace_back(trim_typed(text.substr(0, end)));
    text.remove_prefix(end + level_separator.size());
  }
  levels.emplace_back(trim_typed(text));
  return levels;
}

/// Reads "comfort (levels: poor < fair < good)", or the same with "ordinal". A level may hold brackets
/// itself.
inline std::optional<io::ColumnSpec> heading_with_levels(std::string_view heading) {
  for (const auto& [opening, closing] : heading_brackets) {
    if (!heading.ends_with(closing)) continue;
    const std::string_view open = heading.substr(0, heading.size() - closing.size());
    for (const bool is_ordinal : {false, true}) {
      const std::string mark = concat(opening, is_ordinal ? "ordinal:" : "levels:");
      const std::size_t start = lowercase(open).find(mark, 1);
      if (start == std::string::npos) continue;
      Labels levels = levels_in_heading(open.substr(start + mark.size()));
      if (levels.count() < 2) continue;
      return io::ColumnSpec{std::string{trim_typed(open.substr(0, start))},
                            Direction::maximize,
                            {.levels = std::move(levels), .ordinal = is_ordinal}};
    }
  }
  return std::nullopt;
}

/// Reads "100 to 180". The numbers are plain, with decimal points, whatever the cells have.
inline std::optional<Interval> range_in_heading(std::string_view text) {
  const std::size_t middle = lowercase(text).find(range_separator);
  if (middle == std::string_view::npos) return std::nullopt;
  const auto low = number_format::plain_number(trim_typed(text.substr(0, middle)));
  const auto high = number_format::plain_number(trim_typed(text.substr(middle + range_separator.size())));
  return low && high ? std::optional{Interval{*low, *high}} : std::nullopt;
}

/// "price (min)" or "price (min: 100 to 180)" as a name, a direction and a range, or a heading with levels.
/// Any other heading is all name.
inline io::ColumnSpec split_heading(std::string_view heading) {
  if (auto column = heading_with_levels(heading)) return std::move(*column);
  for (const auto& [opening, closing] : heading_brackets) {
    const std::size_t start = heading.rfind(opening);
    if (start == 0 || start == std::string_view::npos || !heading.ends_with(closing)) continue;
    const std::string_view inside =
        heading.substr(0, heading.size() - closing.size()).substr(start + opening.size());
    const std::size_t colon = inside.find(':');
    const bool has_range = colon != std::string_view::npos;
    const auto direction = direction_named(inside.substr(0, colon));
    const auto range = has_range ? range_in_heading(inside.substr(colon + 1)) : std::nullopt;
    if (direction && has_range == range.has_value())
      return {std::string{trim_typed(heading.substr(0, start))}, direction, {.range = range}};
  }
  return {std::string{heading}};
}

/// The heading that a user means: the very same, or else the first alike but for its case or its brackets.
inline std::optional<Index> find_heading(const Labels& header, std::string_view typed) {
  const std::string wanted = single_spaced(typed);
  if (const auto same = std::ranges::find(header, wanted); same != header.end()) return same - header.begin();
  for (Index column = 0; column < header.count(); ++column) {
    if (folded(header[column]) == folded(wanted) ||
        folded(split_heading(header[column]).name) == folded(wanted))
      return column;
  }
  return std::nullopt;
}

}  // namespace rankwise::detail
