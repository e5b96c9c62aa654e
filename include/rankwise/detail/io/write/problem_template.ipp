#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/statements.hpp"
#include "rankwise/detail/io/read/arranged_grid.hpp"
#include "rankwise/detail/io/read/layout_guess.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"
#include "rankwise/detail/io/read/workbook.hpp"
#include "rankwise/detail/io/write/problem_text.hpp"
#include "rankwise/io/output_file.hpp"
#include "rankwise/io/problem_template.hpp"
#include "rankwise/io/table_cells.hpp"
#include "rankwise/io/table_notes.hpp"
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
      const bool is_number = io::number_readings(cell).is_number() || uncertain_cell::is_uncertain(cell) ||
                             !spreadsheet_error(cell).empty();
      const bool is_gap = table_cells::is_gap(cell);
      filled += is_gap ? 0 : 1;
      numbers += is_number ? 1 : 0;
      // Minus signs may be marks, as in --, -, o, +.
      const bool may_be_level = !is_gap || cell.starts_with('-');
      if (may_be_level && words.count() <= most_levels_offered &&
          seen.insert(folded(single_spaced(cell))).second)
        words.push_back(single_spaced(cell));
    }
  }

  bool is_numeric() const { return filled > 0 && 2 * numbers >= filled; }
};

/// A comment of any text, which no character in it can end.
inline std::string comment(std::string text) {
  std::ranges::replace_if(text, is_control, ' ');
  return concat("# ", text, '\n');
}

/// The narrowest of the usual scales for marks that holds all the numbers, or else their own ends.
inline Interval common_scale(const io::TableCells& cells) {
  Interval seen{infinity, -infinity};
  for (Index j = 0; j < cells.criteria.count(); ++j) {
    for (Index row = 0; row < cells.rows() && !cells.criteria[j].declared_range(); ++row)
      seen = {std::fmin(seen.low, cells.values(row, j)), std::fmax(seen.high, cells.values(row, j))};
  }
  constexpr std::array<Interval, 5> usual{{{0, 1}, {1, 5}, {0, 5}, {0, 10}, {0, 100}}};
  for (const Interval scale : usual) {
    if (scale.low <= seen.low && seen.high <= scale.high) return scale;
  }
  return {std::min(0.0, std::floor(seen.low)), std::ceil(seen.high)};
}

/// Sorts the columns into their kinds. The lines of [criteria] leave open whatever the table does; the spec
/// fills it in, only so that the cells can be checked.
class TemplateDraft {
 public:
  TemplateDraft(const SplitFile& file, LayoutGuess guess, io::ProblemTemplate& made)
      : guess_{std::move(guess)},
        spec_{.carried = guess_.judge.empty() ? Labels{} : Labels{guess_.judge},
              .allows_gaps = true,
              .allows_repeats = !guess_.judge.empty(),
              .arrangement = guess_.arrangement},
        table_{arranged_grid(file, spec_, {.max_rows = limits::alternatives, .rows_are = "alternatives"})},
        made_{made} {
    const Labels& header = grid().header();
    if (grid().rows() == 0) refuse(grid().header_place(), ": no alternatives follow the header");
    if (grid().columns() < 2) ColumnMatcher{spec_}.match(grid());  // Throws, with the cause.
    Labels named = header;
    std::erase(named, "");
    at_place(grid().header_place(), [&] {
      limits::require(header.count() - 1, limits::criteria, "columns");
      return Names{"column", named};
    });
    for (const std::string& heading : header) short_names_.push_back(lowercase(split_heading(heading).name));
    made.names = header[0];
    made.alternatives = grid().rows();
    made.layout = grid().layout();
    for (const auto& finding : guess_.findings)
      (finding.is_open ? made.to_do : made.to_check).push_back(finding.seen);
    for (Index column = 1; column < header.count(); ++column) add(column);
  }

  /// Reads the cells as the finished file would, to find their ranges, gaps and faults.
  void check(std::string_view bytes, const Control& control) {
    try {
      io::TableCells cells = io::parse_table_cells(bytes, spec_, grid().source());
      made_.layout = cells.layout;
      note_gaps(cells);
      common_ = common_scale(cells);
      if (!guess_.judge.empty()) tell_judges_apart(cells);
      cells.options.missing = Missing::unknown;
      const Table& table = read_.emplace(io::table_of(cells));
      const bool is_directed = made_.undirected.empty() && made_.unordered.empty();
      if (guess_.judge.empty()) made_.notes = io::table_notes(table, {is_directed, control});
      if (!has_weights()) made_.ranged = without_ends();
    } catch (const InputError& error) {
      made_.fault = error.what();
    }
    if (has_weights() && !without_ends().empty())
      made_.to_do.emplace_back(
          "choose the scales that the weights refer to: each column's observed range, or one common scale");
  }

  std::string text(const std::filesystem::path& table) const {
    return concat(
        "# Fill in [criteria] at the end of this file, then give the file to rankwise analyze.\n",
        "table = ", toml_string(table.filename().string()), "\n\n", layout_lines(),
        "# Columns that are not criteria. The first column that is neither holds the alternatives' names.\n",
        "ignore = ", toml_list(made_.ignored), "\n\n",
        "# Needed only if a number such as 1,234 can be read two ways: \".\" or \",\".\n",
        "# decimal_mark = \".\"\n\n", has_gaps_ ? gap_lines : "", scale_lines(),
        "# \"linear\" is a weighted sum. \"piecewise\" and \"general\" let values bend, and \"choquet\" "
        "lets\n",
        "# criteria interact.\n", "model = \"linear\"\n\n", statement_lines(), criteria_advice,
        has_weights() ? "" : "# Weights that are known go in too, on any common scale: weight = 40.\n",
        made_.ranged.empty() ? ""
                             : "# The ranges below run from the table's least value to its greatest, unless "
                               "the header gives one.\n",
        "[criteria]\n", criterion_lines());
  }

 private:
  static constexpr std::string_view gap_lines =
      "# To do: some cells are empty. Fill them in, or remove the # before one of these lines.\n"
      "# missing = \"unknown\"  # What is certain then holds whatever they contain.\n"
      "# missing = \"worst\"    # Each counts as the worst value in its range.\n"
      "# missing = \"exclude\"  # Their rows are left out.\n\n";

  static constexpr std::string_view criteria_advice =
      "# Replace each \"?\" with \"min\" if less is better, or \"max\" if more is. To leave a column out, "
      "move its\n"
      "# name to ignore. A price may be scored as the lowest over one's own, with score = \"ratio\" and no "
      "range.\n"
      "#\n"
      "# A weight is the worth of going from the worst end of a criterion's range to the best, so the "
      "ranges\n"
      "# decide what weights mean. If the scores were given on a fixed scale, write its ends, such as\n"
      "# range = [1, 5]. Each cell must lie within its range. With range = \"observed\", the ends follow the "
      "table,\n"
      "# and adding or removing a row can then change the winner.\n";

  const io::CsvGrid& grid() const { return table_.grid; }
  bool has_weights() const { return !guess_.arrangement.weights_in.empty(); }

  ColumnNotes notes_of(const std::string& heading) const {
    return table_.notes.contains(heading) ? table_.notes.at(heading) : ColumnNotes{};
  }

  void note_gaps(const io::TableCells& cells) {
    Labels places;
    for (const auto& [row, j] : cells.gaps())
      places.push_back(concat(cells.criteria[j].name, " of ", cells.names[row]));
    has_gaps_ = !places.empty();
    if (has_gaps_) made_.to_do.push_back(concat("say what 'missing' cells mean (", io::listed(places), ")"));
  }

  /// The judges' means lie within the range of their scores, so each row may stand for itself here.
  void tell_judges_apart(io::TableCells& cells) {
    made_.alternatives = std::ssize(std::unordered_set<std::string>(cells.names.begin(), cells.names.end()));
    for (Index row = 0; row < cells.rows(); ++row) cells.names[row] += concat(' ', row);
  }

  /// The columns of numbers whose header gives no range.
  Labels without_ends() const {
    Labels names;
    for (const io::ColumnSpec& column : spec_.criteria) {
      if (column.scale.levels.empty() && !column.scale.range) names.push_back(column.name);
    }
    return names;
  }

  std::string layout_lines() const {
    std::string lines;
    for (const auto& [seen, keys, is_open] : guess_.findings) {
      if (!keys.empty())
        lines += concat(comment(concat(is_open ? "To do: " : "To check: ", seen, '.')), keys, "\n\n");
    }
    return lines;
  }

  std::string scale_lines() const {
    if (!has_weights() || without_ends().empty()) return {};
    return concat(
        "# To do: weights mean nothing without scales. Remove the # before one of these two lines, or give "
        "each\n"
        "# criterion a range of its own below.\n"
        "# ranges = \"observed\"  # Each criterion runs from its worst cell to its best.\n"
        "# ranges = ",
        toml_list(List<double>{common_.low, common_.high}),
        "  # All were marked on this one scale, as in a score sheet.\n\n");
  }

  std::string statement_lines() const {
    const std::string first = single_spaced(grid().cell(0, 0));
    const std::string last = single_spaced(grid().cell(grid().rows() - 1, 0));
    const std::string name = spec_.criteria.empty() ? "price" : spec_.criteria.front().name;
    return concat(
        "# Rows that fail a requirement are left out, such as \"price <= 30000\".\n# require = []\n\n",
        "# What the decision maker has said, if anything: > is better, >= at least as good, ~ equally "
        "good.\n",
        "statements = [\n", "  # ", toml_string(concat(spelled(first), " > ", spelled(last))), ",\n",
        has_weights() ? "" : concat("  # ", toml_string(concat(weight_text(name), " >= 10%")), ",\n"),
        "]\n\n");
  }

  std::string criterion_lines() const {
    std::string lines;
    for (Index j = 0; j < spec_.criteria.count(); ++j) {
      const io::ColumnSpec& column = spec_.criteria[j];
      Criterion criterion{column.name, column.direction.value_or(Direction::maximize), column.scale};
      if (read_ && !has_weights() && !criterion.declared_range()) {
        const Interval seen = read_->observed_range(j);
        criterion.scale.observed = seen.low == seen.high;  // No range can be declared from one value.
        if (!criterion.scale.observed) criterion.scale.range = seen;
      }
      Labels entries = criterion_entries(criterion);
      if (std::ranges::count(made_.undirected, column.name) > 0) entries.front() = "direction = \"?\"";
      // A comment, so that the order of the rows never passes for the order of the levels.
      if (std::ranges::count(made_.unordered, column.name) > 0)
        lines += "# Put these words in order from worst to best, and remove the # before them:\n# ";
      lines += criterion_line(column.name, entries);
      if (weights_[j].empty()) continue;
      lines.back() = ' ';
      lines += ' ' + comment(concat("The table gives it the weight ", weights_[j], '.'));
    }
    return lines;
  }

  void add(Index column) {
    const std::string& heading = grid().header()[column];
    if (heading == guess_.judge) return;
    const ColumnSurvey survey{grid(), column};
    // Without the direction in its header, unless another column would then have the same name.
    io::ColumnSpec spec = std::ranges::count(short_names_, short_names_[column]) > 1 ? io::ColumnSpec{heading}
                                                                                     : split_heading(heading);
    const ColumnNotes notes = notes_of(heading);
    const bool is_words = !survey.is_numeric() && spec.scale.levels.empty();
    const bool can_be_levels = survey.words.count() > 1 && survey.words.count() <= most_levels_offered;
    const bool is_free_text = is_words && !spec.direction && notes.weight.empty() &&
                              (!can_be_levels || 2 * survey.filled <= grid().rows());
    if (is_free_text || std::ranges::count(guess_.ignore, heading) > 0) {
      made_.ignored.push_back(heading);
      spec_.ignore.push_back(heading);
      return;
    }
    if (is_words && can_be_levels) {
      if (spec.direction == Direction::minimize) spec = {heading};
      spec.scale = {.levels = survey.words};
      made_.unordered.push_back(spec.name);
    } else if (!spec.direction) {
      spec.direction = direction_in_cell(notes.direction);
      if (!spec.direction) made_.undirected.push_back(spec.name);
      spec.direction = spec.direction.value_or(Direction::maximize);
    }
    spec.scale.group = notes.group;
    weights_.push_back(notes.weight);
    spec_.criteria.push_back(std::move(spec));
  }

  LayoutGuess guess_;
  io::TableSpec spec_;
  ArrangedGrid table_;
  io::ProblemTemplate& made_;
  Labels short_names_;
  Labels weights_;  ///< As typed, for each criterion.
  std::optional<Table> read_;
  Interval common_{0, 100};
  bool has_gaps_ = false;
};

/// Whether a sheet has two rows that are mostly numbers. A cover page has not.
inline bool holds_numbers(const CsvRows& rows) {
  Index found = 0;
  for (Index row = 0; row < std::min(rows.count(), csv_layout::sampled_rows); ++row)
    found += csv_layout::looks_like_data(rows, row, std::max<Index>(3, rows.filled_cells(row))) ? 1 : 0;
  return found > 1;
}

/// Also settles `how.sheet`.
inline SplitFile sheet_to_draft(std::string_view bytes, const std::string& source, io::Arrangement& how) {
  constexpr Index most_sheets_tried = 10;
  SplitFile file = split_table_file(bytes, source, how);
  const Labels others = how.sheet.empty() ? file.layout.other_sheets : Labels{};
  for (Index k = 0; k < std::min(others.count(), most_sheets_tried) && !holds_numbers(*file.rows); ++k) {
    Faults empty_sheets;
    empty_sheets.attempt([&] {
      SplitFile other = split_table_file(bytes, source, {.sheet = others[k]});
      if (holds_numbers(*other.rows)) file = std::move(other);
    });
  }
  how.sheet = file.layout.sheet;
  return file;
}

inline void note_source(const io::Layout& layout, LayoutGuess& guess) {
  const auto note = [&](std::string seen, std::string keys) {
    guess.findings.insert(guess.findings.begin(), {std::move(seen), std::move(keys)});
  };
  if (!layout.other_sheets.empty()) {
    note(concat("the table is on the sheet ", quote(layout.sheet), "; for one of ",
                quote(join(layout.other_sheets, "', '")), ", draft again with --sheet"),
         "sheet = " + toml_string(layout.sheet));
  }
  if (!layout.encoding.empty() &&
      (!layout.encoding.starts_with("UTF-") || !guess.arrangement.encoding.empty())) {
    note(concat("the text is in ", layout.encoding, "; if letters look wrong, draft again with --encoding"),
         "encoding = " + toml_string(layout.encoding));
  }
}

}  // namespace rankwise::detail::problem_text

namespace rankwise::io {

RANKWISE_INLINE ProblemTemplate problem_template(const std::filesystem::path& table, const Control& control,
                                                 const TemplateOptions& options) {
  using namespace detail::problem_text;
  const std::string bytes = read_file(table);
  Arrangement given{.sheet = options.sheet, .encoding = options.encoding};
  const detail::SplitFile file = sheet_to_draft(bytes, table.string(), given);
  detail::LayoutGuess guess = detail::guess_layout(file, given, options.criteria_in_rows);
  note_source(file.layout, guess);
  if (file.layout.other_sheets.empty() && !options.sheet.empty())
    guess.findings.push_back(
        {"the table is on the sheet that was named", "sheet = " + detail::toml_string(given.sheet)});
  ProblemTemplate made{.path = std::filesystem::path{table}.replace_extension(".toml")};
  TemplateDraft draft{file, std::move(guess), made};
  draft.check(bytes, control);
  made.text = draft.text(table);
  return made;
}

RANKWISE_INLINE ProblemTemplate save_problem_template(const std::filesystem::path& table,
                                                      const Control& control,
                                                      const TemplateOptions& options) {
  ProblemTemplate made = problem_template(table, control, options);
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
  if (!made.names.empty() && !made.layout.criteria_in_rows)
    add("Their names are in the column ", {made.names});
  add("Listed as not criteria: ", made.ignored);
  for (const std::string& seen : made.to_check) text += concat("To check: ", seen, ".\n");
  add("To do: give a direction to ", made.undirected);
  add("To do: put in order the words of ", made.unordered);
  if (!made.unordered.empty())
    text += "       A column that only describes the rows goes in 'ignore' instead.\n";
  for (const std::string& choice : made.to_do) text += concat("To do: ", choice, ".\n");
  if (!made.ranged.empty())
    text += concat("To check: the draft takes the ranges of ", listed(made.ranged, most_columns_listed),
                   " from the table. Weights refer to them.\n");
  if (made.fault) text += concat("To do: ", *made.fault, '\n');
  return printable(text);
}

}  // namespace rankwise::io
