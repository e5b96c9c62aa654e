#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/detail/io/read/column_notes.hpp"
#include "rankwise/detail/io/read/faults.hpp"
#include "rankwise/detail/io/read/table_columns.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/detail/io/read/unicode.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::detail {

/// The part that each column of a grid plays in a Table.
struct ColumnRoles {
  Index names = 0;
  List<Index> columns = {};  ///< The column of each criterion.
  List<Criterion> criteria = {};
};

/// Matches a header against a TableSpec, which must outlive this.
class ColumnMatcher {
 public:
  explicit ColumnMatcher(const io::TableSpec& spec) : spec_{spec} {
    Labels names;
    for (const io::ColumnSpec& column : spec.criteria) names.push_back(single_spaced(column.name));
    for (const std::string& name : spec.ignore) names.push_back(single_spaced(name));
    for (const std::string& name : spec.carried) {
      const auto is_same = [&](const std::string& other) {
        return folded(other) == folded(single_spaced(name));
      };
      if (std::ranges::none_of(names, is_same)) names.push_back(single_spaced(name));
    }
    mentioned_ =
        at_place(spec.ignore_origin.empty() ? "the criteria and ignored columns" : spec.ignore_origin, [&] {
          return Names{"column", std::move(names)};
        });
  }

  bool recognizes(const std::string& heading) const {
    return find_name(mentioned_, heading) || split_heading(heading).direction;
  }

  ColumnRoles match(const io::CsvGrid& grid, const NotesByHeading& notes = {}) const {
    const Labels& header = grid.header();
    if (header.count() < 2) {
      refuse(grid.header_place(),
             ": the header has one column; give the names and at least one criterion, "
             "separated by commas, semicolons or tabs");
    }
    require_mentioned_columns(grid);
    ColumnRoles roles{spec_.arrangement.names ? 0 : name_column(grid)};
    Faults faults;
    for (Index column = 0; column < header.count() && !faults.is_full(); ++column) {
      const bool is_directed =
          notes.contains(header[column]) && direction_in_cell(notes.at(header[column]).direction);
      if (column == roles.names || is_ignored(header[column])) continue;
      if (is_only_required(header[column]) && !is_directed) continue;
      roles.columns.push_back(column);
      faults.attempt([&] {
        roles.criteria.push_back(
            at_place(grid.header_place(), [&] { return criterion(header[column], notes, faults.empty()); }));
      });
    }
    faults.refuse_any();
    at_place(grid.header_place(), [&] {
      Labels names;
      for (const Criterion& found : roles.criteria) names.push_back(found.name);
      limits::require(Names{"criterion", std::move(names)}.count(), limits::criteria, "criteria");
    });
    return roles;
  }

 private:
  /// The whole heading comes first, so that a declared "time (min)" is a name, in minutes.
  std::optional<Index> mention_of(const std::string& heading) const {
    const auto whole = find_name(mentioned_, heading);
    return whole ? whole : find_name(mentioned_, split_heading(heading).name);
  }

  bool is_ignored(const std::string& heading) const { return mention_of(heading) >= spec_.criteria.count(); }

  /// A column that only a requirement names, and that nothing makes a criterion.
  bool is_only_required(const std::string& heading) const {
    const auto is_it = [&](const std::string& name) {
      return folded(single_spaced(name)) == folded(heading);
    };
    return !mention_of(heading) && !split_heading(heading).direction &&
           std::ranges::any_of(spec_.required, is_it);
  }

  void require_mentioned_columns(const io::CsvGrid& grid) const {
    List<bool> is_present(mentioned_.count(), false);
    Labels unmentioned;
    for (const std::string& heading : grid.header()) {
      if (const auto mention = mention_of(heading)) {
        is_present[*mention] = true;
      } else {
        unmentioned.push_back(split_heading(heading).name);
      }
    }
    Faults faults;
    for (Index i = 0; i < mentioned_.count() && !faults.is_full(); ++i) {
      if (is_present[i]) continue;
      const std::string& origin = i < spec_.criteria.count() ? spec_.criteria[i].origin : spec_.ignore_origin;
      faults.add(origin, origin.empty() ? "" : ": ", "no column ", quote(mentioned_[i]), " in the header at ",
                 grid.header_place(), suggestion(mentioned_[i], unmentioned));
    }
    faults.refuse_any();
  }

  /// The first column that is neither a criterion nor ignored. Past the very first it must hold text, since
  /// numbers there are more likely a criterion that lacks its direction.
  Index name_column(const io::CsvGrid& grid) const {
    const Labels& header = grid.header();
    for (Index column = 0; column < header.count(); ++column) {
      if (recognizes(header[column]) || (column > 0 && is_only_required(header[column]))) continue;
      if (column == 0 || grid.rows() == 0 || !io::number_readings(grid.cell(0, column)).is_number())
        return column;
    }
    if (!is_ignored(header[0])) {
      refuse(grid.header_place(), ": the first column must hold the alternatives' names, but ",
             quote(header[0]), " is a criterion");
    }
    return 0;
  }

  static bool declares_ends(const ScaleOptions& scale) {
    return scale.range || !scale.breakpoints.empty() || !scale.levels.empty() || !scale.points.empty() ||
           scale.ratio;
  }

  /// A column as the spec declares it, with what only its heading says.
  io::ColumnSpec declared(Index mention, const std::string& heading) const {
    io::ColumnSpec column = spec_.criteria[mention];
    column.name = mentioned_[mention];
    if (!column.direction && !column.scale.levels.empty()) column.direction = Direction::maximize;
    const io::ColumnSpec headed = split_heading(heading);
    if (find_name(mentioned_, heading)) return column;
    ScaleOptions& scale = column.scale;
    if (!headed.scale.levels.empty() && !declares_ends(scale)) {
      // The heading's order holds, whichever way the numbers ran that its levels may have been.
      if (scale.ordinal) column.direction = headed.direction;
      scale.levels = headed.scale.levels;
      scale.ordinal |= headed.scale.ordinal;
      scale.observed = false;
    }
    if (headed.direction && column.direction && headed.direction != column.direction) {
      refuse("column ", quote(heading), " contradicts the direction or levels declared",
             column.origin.empty() ? "" : " at ", column.origin,
             "; if the brackets hold a unit, declare the column by its whole name");
    }
    if (!column.direction) column.direction = headed.direction;
    if (!declares_ends(scale) && !scale.observed && !scale.ordinal) scale.range = headed.scale.range;
    return column;
  }

  /// The remedy for a missing direction is long, so only the first fault gives it.
  Criterion criterion(const std::string& heading, const NotesByHeading& notes, bool gives_remedy) const {
    const auto mention = mention_of(heading);
    io::ColumnSpec column = mention ? declared(*mention, heading) : split_heading(heading);
    if (const auto noted = notes.find(heading); noted != notes.end())
      apply_notes(noted->second, spec_.arrangement, column);
    if (!declares_ends(column.scale) && !column.scale.observed && !column.scale.ordinal)
      column.scale.range = spec_.common_range;
    if (spec_.observed_ranges && !declares_ends(column.scale)) column.scale.observed = true;
    if (!column.direction && !gives_remedy) refuse("column ", quote(heading), " has no direction");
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

  const io::TableSpec& spec_;
  Names mentioned_;  ///< The declared criteria, then the ignored columns.
};

}  // namespace rankwise::detail
