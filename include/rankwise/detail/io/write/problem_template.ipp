#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <unordered_set>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/statements.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"
#include "rankwise/detail/io/write/problem_text.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/problem_template.hpp"
#include "rankwise/io/table_notes.hpp"
#include "rankwise/io/table_reader.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail::problem_text {

/// A column with more different words than this is free text.
inline constexpr Index most_levels_offered = 30;

struct ColumnSurvey {
  Index filled = 0;
  Index numbers = 0;
  Labels words = {};  ///< Distinct but for letter case, in the order of the rows.

  ColumnSurvey(const io::CsvGrid& grid, Index column) {
    std::unordered_set<std::string> seen;
    for (Index row = 0; row < grid.rows(); ++row) {
      const std::string_view cell = grid.cell(row, column);
      if (cell.empty()) continue;
      ++filled;
      numbers += io::number_readings(cell).is_number() || uncertain_cell::is_uncertain(cell) ? 1 : 0;
      if (words.count() <= most_levels_offered && seen.insert(lowercase(single_spaced(cell))).second)
        words.push_back(single_spaced(cell));
    }
  }

  bool is_numeric() const { return filled > 0 && 2 * numbers >= filled; }
};

/// The first column of text that tells all rows apart, or else the very first.
inline Index name_column(const io::CsvGrid& grid) {
  for (Index column = 0; column < grid.columns() && !grid.header()[0].empty(); ++column) {
    if (split_heading(grid.header()[column]).direction || ColumnSurvey{grid, column}.is_numeric()) continue;
    std::unordered_set<std::string_view> seen{""};
    Index row = 0;
    while (row < grid.rows() && seen.insert(grid.cell(row, column)).second) ++row;
    if (row == grid.rows()) return column;
  }
  return 0;
}

/// Sorts the columns into their kinds. The lines of [criteria] leave open whatever the header does; the spec
/// fills it in, only so that the cells can be checked.
class TemplateDraft {
 public:
  TemplateDraft(const io::CsvGrid& grid, io::ProblemTemplate& made) : grid_{grid}, made_{made} {
    const Labels& header = grid.header();
    Labels named = header;
    std::erase(named, "");
    at_place(grid.header_place(), [&] {
      limits::require(header.count() - 1, limits::criteria, "columns");
      return Names{"column", named};
    });
    for (const std::string& heading : header) short_names_.push_back(lowercase(split_heading(heading).name));
    names_ = name_column(grid);
    made.names = header[names_];
    for (Index column = 0; column < header.count(); ++column) {
      if (column == names_) continue;
      const ColumnSurvey survey{grid, column};
      if (survey.is_numeric() || !declared(column).scale.levels.empty()) {
        add_as_headed(column);
      } else {
        add_words(column, survey);
      }
    }
  }

  const io::TableSpec& spec() const { return spec_; }

  /// `read` is the table as spec() reads it, or null if its cells are faulty.
  std::string text(const std::filesystem::path& table, const Table* read) const {
    const std::string first = single_spaced(grid_.cell(0, names_));
    const std::string last = single_spaced(grid_.cell(grid_.rows() - 1, names_));
    const std::string weight = weight_text(spec_.criteria.empty() ? "price" : spec_.criteria.front().name);
    return concat(
        "# Fill in [criteria] at the end of this file, then give the file to rankwise analyze.\n",
        "table = ", toml_string(table.filename().string()), "\n\n",
        "# Columns that are not criteria. The first column that is neither holds the alternatives' names.\n",
        "ignore = ", toml_list(made_.ignored), "\n\n",
        "# Needed only if a number such as 1,234 can be read two ways: \".\" or \",\".\n",
        "# decimal_mark = \".\"\n\n",
        "# \"linear\" is a weighted sum. \"piecewise\" and \"general\" let values bend, and \"choquet\" "
        "lets\n",
        "# criteria interact.\n", "model = \"linear\"\n\n",
        "# What the decision maker has said, if anything: > is better, >= at least as good, ~ equally "
        "good.\n",
        "statements = [\n", "  # ", toml_string(concat(spelled(first), " > ", spelled(last))), ",\n", "  # ",
        toml_string(concat(weight, " >= 10%")), ",\n", "]\n\n",
        "# Replace each \"?\" with \"min\" if less is better, or \"max\" if more is. To leave a column out, "
        "move its\n"
        "# name to ignore.\n"
        "#\n"
        "# A weight is the worth of going from the worst end of a criterion's range to the best, so the "
        "ranges\n"
        "# decide what weights mean. If the scores were given on a fixed scale, write its ends, such as\n"
        "# range = [1, 5]. Each cell must lie within its range. With range = \"observed\", the ends follow "
        "the table,\n"
        "# and adding or removing a row can then change the winner.\n",
        read != nullptr ? "# The ranges below run from the table's least value to its greatest, unless the "
                          "header gives one.\n"
                        : "",
        "[criteria]\n", criterion_lines(read));
  }

  /// The columns of numbers whose header gives no range.
  Labels without_ends() const {
    Labels names;
    for (const io::ColumnSpec& column : spec_.criteria) {
      if (column.scale.levels.empty() && !column.scale.range) names.push_back(column.name);
    }
    return names;
  }

 private:
  std::string criterion_lines(const Table* read) const {
    std::string lines;
    for (Index j = 0; const io::ColumnSpec& column : spec_.criteria) {
      Criterion criterion{column.name, column.direction.value_or(Direction::maximize), column.scale};
      if (read != nullptr && !criterion.declared_range()) {
        const Interval seen = read->observed_range(j);
        criterion.scale.observed = seen.low == seen.high;  // No range can be declared from one value.
        if (!criterion.scale.observed) criterion.scale.range = seen;
      }
      ++j;
      Labels entries = criterion_entries(criterion);
      if (std::ranges::count(made_.undirected, column.name) > 0) entries.front() = "direction = \"?\"";
      // A comment, so that the order of the rows never passes for the order of the levels.
      if (std::ranges::count(made_.unordered, column.name) > 0)
        lines += "# Put these words in order from worst to best, and remove the # before them:\n# ";
      lines += criterion_line(column.name, entries);
    }
    return lines;
  }

  /// Without the direction in its header, unless another column would then have the same name.
  io::ColumnSpec declared(Index column) const {
    const std::string& heading = grid_.header()[column];
    return std::ranges::count(short_names_, short_names_[column]) > 1 ? io::ColumnSpec{heading}
                                                                      : split_heading(heading);
  }

  void add_as_headed(Index column) {
    io::ColumnSpec spec = declared(column);
    if (!spec.direction) {
      made_.undirected.push_back(spec.name);
      spec.direction = Direction::maximize;
    }
    spec_.criteria.push_back(std::move(spec));
  }

  void add_words(Index column, const ColumnSurvey& survey) {
    const std::string& heading = grid_.header()[column];
    io::ColumnSpec spec = declared(column);
    const bool can_be_levels = survey.words.count() > 1 && survey.words.count() <= most_levels_offered;
    if (!spec.direction && (!can_be_levels || 2 * survey.filled <= grid_.rows())) {
      made_.ignored.push_back(heading);
      spec_.ignore.push_back(heading);
      return;
    }
    if (!can_be_levels) return add_as_headed(column);
    if (spec.direction == Direction::minimize) spec = {heading};
    spec.scale = {.levels = survey.words};
    made_.unordered.push_back(spec.name);
    spec_.criteria.push_back(std::move(spec));
  }

  const io::CsvGrid& grid_;
  io::ProblemTemplate& made_;
  Labels short_names_;
  Index names_ = 0;
  io::TableSpec spec_;
};

}  // namespace rankwise::detail::problem_text

namespace rankwise::io {

RANKWISE_INLINE ProblemTemplate problem_template(const std::filesystem::path& table, const Control& control) {
  const std::string bytes = read_file(table);
  const TableSpec undeclared;
  const CsvGrid grid = detail::table_cells::grid_of(bytes, table.string(), detail::ColumnMatcher{undeclared});
  if (grid.rows() == 0) detail::refuse(grid.header_place(), ": no alternatives follow the header");
  if (grid.columns() < 2) parse_table(bytes, {}, table.string());  // Throws, with the cause.
  ProblemTemplate made{.path = std::filesystem::path{table}.replace_extension(".toml"),
                       .alternatives = grid.rows(),
                       .layout = grid.layout()};
  const detail::problem_text::TemplateDraft draft{grid, made};
  try {
    const TableFile file = parse_table_file(bytes, draft.spec(), table.string());
    made.text = draft.text(table, &file.table);
    made.ranged = draft.without_ends();
    made.layout = file.layout;
    made.notes = table_notes(file.table, {made.undirected.empty() && made.unordered.empty(), control});
  } catch (const InputError& error) {
    made.text = draft.text(table, nullptr);
    made.fault = error.what();
  }
  return made;
}

RANKWISE_INLINE ProblemTemplate save_problem_template(const std::filesystem::path& table,
                                                      const Control& control) {
  ProblemTemplate made = problem_template(table, control);
  require_new_file(made.path);
  write_file(made.path, [&](std::ostream& out) { out << made.text; });
  return made;
}

RANKWISE_INLINE std::string describe(const ProblemTemplate& made) {
  using detail::concat;
  constexpr Index most_columns_listed = 30;
  std::string text = concat("Read ", counted(made.alternatives, "alternative"), " (", describe(made.layout),
                            ").\n", describe(made.notes));
  const auto add = [&](std::string_view lead, const Labels& columns) {
    if (!columns.empty()) text += concat(lead, listed(columns, most_columns_listed), ".\n");
  };
  if (!made.names.empty()) add("Their names are in the column ", {made.names});
  add("Listed as not criteria: ", made.ignored);
  add("To do: give a direction to ", made.undirected);
  add("To do: put in order the words of ", made.unordered);
  if (!made.ranged.empty())
    text += concat("To check: the draft takes the ranges of ", listed(made.ranged, most_columns_listed),
                   " from the table. Weights refer to them.\n");
  if (made.fault) text += concat("To do: ", *made.fault, '\n');
  return printable(text);
}

}  // namespace rankwise::io
