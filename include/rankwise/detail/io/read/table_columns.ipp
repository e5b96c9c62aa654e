#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/criterion.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/table_columns.hpp"

namespace rankwise::detail {

RANKWISE_INLINE io::ColumnSpec split_heading(std::string_view heading) {
  constexpr std::array<std::array<std::string_view, 2>, 3> brackets{{{"(", ")"}, {"[", "]"}, {"（", "）"}}};
  for (const auto& [opening, closing] : brackets) {
    const std::size_t start = heading.rfind(opening);
    if (start == 0 || start == std::string_view::npos || !heading.ends_with(closing)) continue;
    const std::string_view word =
        heading.substr(0, heading.size() - closing.size()).substr(start + opening.size());
    if (const auto direction = direction_named(word)) {
      return {std::string{trim_typed(heading.substr(0, start))}, direction};
    }
  }
  return {std::string{heading}};
}

RANKWISE_INLINE ColumnMatcher::ColumnMatcher(const io::TableSpec& spec) : spec_{spec} {
  Labels names;
  for (const io::ColumnSpec& column : spec.criteria) names.push_back(single_spaced(column.name));
  for (const std::string& name : spec.ignore) names.push_back(single_spaced(name));
  mentioned_ =
      at_place(spec.ignore_origin.empty() ? "the criteria and ignored columns" : spec.ignore_origin, [&] {
        return Names{"column", std::move(names)};
      });
}

RANKWISE_INLINE bool ColumnMatcher::recognizes(const std::string& heading) const {
  return mentioned_.find(heading) || split_heading(heading).direction;
}

RANKWISE_INLINE ColumnRoles ColumnMatcher::match(const io::CsvGrid& grid) const {
  const Labels& header = grid.header();
  if (header.count() < 2) {
    refuse(grid.header_place(),
           ": the header has one column; give the names and at least one criterion, "
           "separated by commas, semicolons or tabs");
  }
  require_mentioned_columns(grid);
  ColumnRoles roles{name_column(grid)};
  for (Index column = 0; column < header.count(); ++column) {
    if (column == roles.names || is_ignored(header[column])) continue;
    roles.columns.push_back(column);
    roles.criteria.push_back(at_place(grid.header_place(), [&] { return criterion(header[column]); }));
  }
  at_place(grid.header_place(), [&] {
    Labels names;
    for (const Criterion& found : roles.criteria) names.push_back(found.name);
    limits::require(Names{"criterion", std::move(names)}.count(), limits::criteria, "criteria");
  });
  return roles;
}

RANKWISE_INLINE std::optional<Index> ColumnMatcher::mention_of(const std::string& heading) const {
  const auto whole = mentioned_.find(heading);
  return whole ? whole : mentioned_.find(split_heading(heading).name);
}

RANKWISE_INLINE void ColumnMatcher::require_mentioned_columns(const io::CsvGrid& grid) const {
  List<bool> is_present(mentioned_.count(), false);
  Labels unmentioned;
  for (const std::string& heading : grid.header()) {
    if (const auto mention = mention_of(heading)) {
      is_present[*mention] = true;
    } else {
      unmentioned.push_back(split_heading(heading).name);
    }
  }
  for (Index i = 0; i < mentioned_.count(); ++i) {
    if (is_present[i]) continue;
    const std::string& origin = i < spec_.criteria.count() ? spec_.criteria[i].origin : spec_.ignore_origin;
    refuse(origin, origin.empty() ? "" : ": ", "no column ", quote(mentioned_[i]), " in the header at ",
           grid.header_place(), suggestion(mentioned_[i], unmentioned));
  }
}

RANKWISE_INLINE Index ColumnMatcher::name_column(const io::CsvGrid& grid) const {
  const Labels& header = grid.header();
  for (Index column = 0; column < header.count(); ++column) {
    if (recognizes(header[column])) continue;
    if (column == 0 || grid.rows() == 0 || !io::number_readings(grid.cell(0, column)).is_number())
      return column;
  }
  if (!is_ignored(header[0])) {
    refuse(grid.header_place(), ": the first column must hold the alternatives' names, but ",
           quote(header[0]), " is a criterion");
  }
  return 0;
}

RANKWISE_INLINE Criterion ColumnMatcher::criterion(const std::string& heading) const {
  io::ColumnSpec column = split_heading(heading);
  if (const auto mention = mention_of(heading)) {
    const auto in_header = mentioned_.find(heading) ? std::nullopt : column.direction;
    column = spec_.criteria[*mention];
    column.name = mentioned_[*mention];
    if (!column.direction && !column.scale.levels.empty()) column.direction = Direction::maximize;
    if (in_header && column.direction && in_header != column.direction) {
      refuse("column ", quote(heading), " contradicts the direction or levels declared",
             column.origin.empty() ? "" : " at ", column.origin,
             "; if the brackets hold a unit, declare the column by its whole name");
    }
    if (!column.direction) column.direction = in_header;
  }
  if (!column.direction) {
    refuse("column ", quote(heading), " has no direction; head it ", quote(column.name + " (min)"), " or ",
           quote(column.name + " (max)"),
           ", or in a problem file give its direction or levels under [criteria], or list it in 'ignore' "
           "(rankwise init drafts such a file)");
  }
  Criterion result{std::move(column.name), *column.direction, std::move(column.scale)};
  result.validate();
  return result;
}

}  // namespace rankwise::detail
