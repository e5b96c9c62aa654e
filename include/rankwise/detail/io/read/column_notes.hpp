#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/table_columns.hpp"

namespace rankwise::detail {

/// What the rows around a header say of a column.
struct ColumnNotes {
  std::string weight = {};
  std::string direction = {};
  std::string group = {};
};

using NotesByHeading = std::map<std::string, ColumnNotes>;

/// Whether a word is one of those in a list, which has a space before and after each.
inline bool is_among(std::string_view word, std::string_view list) {
  return !word.empty() && word.find(' ') == std::string_view::npos &&
         list.find(concat(' ', word, ' ')) != std::string_view::npos;
}

/// A cell of a row of directions. 0 is none of them: programs disagree on what 0 and 1 mean.
inline std::optional<Direction> direction_in_cell(std::string_view cell) {
  if (const auto number = io::number_readings(cell).with_point; number && std::abs(*number) == 1)
    return *number > 0 ? Direction::maximize : Direction::minimize;
  std::string word = folded(cell);
  std::erase_if(word, [](char c) { return c == ' ' || c == '_'; });
  if (word.size() > 4) std::erase(word, '-');
  if (const auto named = direction_named(word)) return named;
  if (is_among(word,
               " 1,0 + ↑ ▲ benefit beneficial gain profit positive maximum maximization higher "
               "higherisbetter moreisbetter beneficio benefício nutzen keuntungan fayda maks макс b "))
    return Direction::maximize;
  if (is_among(word,
               " -1,0 - − – ↓ ▼ cost nonbeneficial nonbenefit negative minimum minimization lower "
               "lowerisbetter lessisbetter costo custo coût kosten biaya maliyet мин nb "))
    return Direction::minimize;
  return std::nullopt;
}

inline bool is_direction(std::string_view cell) { return direction_in_cell(cell).has_value(); }

/// 0.3, 0,3, 30% or 1/3. A weight is seldom in the thousands, so either mark is a decimal one.
inline std::optional<double> weight_in_cell(std::string_view cell) {
  const auto number = [](std::string_view text) {
    const io::NumberReadings read = io::number_readings(trim_typed(text));
    return text.find(',') != std::string_view::npos && read.with_comma ? read.with_comma : read.with_point;
  };
  const std::size_t slash = cell.find('/');
  const auto above = number(cell.substr(0, slash));
  const auto below = slash == std::string_view::npos ? 1.0 : number(cell.substr(slash + 1));
  if (!above || !below || *above < 0 || *below <= 0) return std::nullopt;
  return *above / *below;
}

/// Fills in what a column's declaration and its heading left open.
inline void apply_notes(const ColumnNotes& notes, const io::Arrangement& how, io::ColumnSpec& column) {
  if (column.scale.group.empty()) column.scale.group = notes.group;
  if (!how.weights_in.empty() && !column.scale.weight) {
    column.scale.weight = weight_in_cell(notes.weight);
    if (!column.scale.weight) {
      refuse(quote(column.name), " has ", notes.weight.empty() ? "nothing" : quote(notes.weight), " in ",
             quote(how.weights_in),
             ", where a weight of 0 or more belongs; give it a weight under [criteria], ",
             "or list it in 'ignore'");
    }
  }
  const auto direction = direction_in_cell(notes.direction);
  if (!direction || !column.scale.levels.empty() || column.scale.target || !column.scale.points.empty())
    return;
  if (column.direction && column.direction != direction) {
    refuse(quote(column.name), " has ", quote(notes.direction), " in ", quote(how.directions_in),
           ", which contradicts its heading or [criteria]; to overrule that, list it in 'not_alternatives' "
           "instead");
  }
  column.direction = direction;
}

}  // namespace rankwise::detail
