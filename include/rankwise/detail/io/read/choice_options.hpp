#pragma once

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rankwise/detail/io/read/choice_columns.hpp"
#include "rankwise/io/table_cells.hpp"

// A problem with choices and no table ranks the options that the tasks showed.
namespace rankwise::detail {

/// The distinct options as the text of a table, each on the line where it first stands and named after that.
/// So the table's reader finds the criteria, and its messages point into the file of choices.
struct DistinctOptions {
  std::string text;
  List<Index> times_shown;

  explicit DistinctOptions(const io::CsvGrid& grid) {
    List<Index> columns = indices(grid.columns());
    std::erase_if(columns, [&](Index column) {
      return grid.header()[column].empty() || ChoiceColumns::has_role(grid.header()[column]);
    });
    if (columns.empty()) {
      refuse(grid.header_place(),
             ": the tasks give no criteria, so the problem needs a table; add table = \"FILE.csv\"");
    }
    const auto fields = [&](const auto& cell_in) {
      std::string line;
      for (const Index column : columns) append_quoted(line += grid.layout().separator, cell_in(column));
      return line;
    };
    write_on(grid.layout().header_line,
             "alternative" + fields([&](Index column) -> std::string_view { return grid.header()[column]; }));
    std::unordered_map<std::string, Index> known;
    for (Index row = 0; row < grid.rows(); ++row) {
      const auto [entry, is_new] =
          known.emplace(fields([&](Index column) { return grid.cell(row, column); }), times_shown.count());
      if (is_new) {
        write_on(grid.line(row), concat("line ", grid.line(row), entry->first));
        times_shown.push_back(0);
      }
      ++times_shown[entry->second];
    }
  }

 private:
  static void append_quoted(std::string& line, std::string_view cell) {
    line += '"';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    line += '"';
  }

  void write_on(Index line, const std::string& row) {
    for (; line_ < line; ++line_) text += '\n';
    text += row;
    line_ += std::ranges::count(row, '\n');
  }

  Index line_ = 1;
};

/// The options shown most often, and those that keep the scales as the whole file has them.
inline List<Index> options_to_rank(const io::TableCells& cells, const List<Index>& times_shown) {
  constexpr Index most_options = 50;
  List<Index> rows = indices(cells.rows());
  std::ranges::stable_sort(rows, {}, [&](Index a) { return -times_shown[a]; });
  std::set<Index> kept{rows.begin(), rows.begin() + std::min(most_options, rows.count())};
  for (Index j = 0; j < cells.criteria.count(); ++j) {
    const auto value_in = [&](Index a) { return cells.values(a, j); };
    kept.insert(*std::ranges::min_element(rows, {}, value_in));
    kept.insert(*std::ranges::max_element(rows, {}, value_in));
    const ScaleOptions& scale = cells.criteria[j].scale;
    if (!scale.ordinal && scale.levels.empty()) continue;
    std::set<double> levels;
    for (const Index a : rows) {
      if (std::isnan(value_in(a)) || levels.insert(value_in(a)).second) kept.insert(a);
    }
  }
  return {kept.begin(), kept.end()};
}

inline io::TableCells cells_of_options(std::string_view bytes, const io::TableSpec& spec,
                                       const std::string& source) {
  const io::CsvGrid grid = grid_of_choices(bytes, source);
  static_cast<void>(ChoiceColumns{grid});
  const DistinctOptions options{grid};
  io::TableCells cells = io::parse_table_cells(options.text, spec, source);
  if (cells.rows() == options.times_shown.count())
    cells.keep_rows(options_to_rank(cells, options.times_shown));
  cells.layout.skipped_lines = grid.layout().skipped_lines;
  return cells;
}

}  // namespace rankwise::detail
