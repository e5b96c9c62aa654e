#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rankwise/detail/io/read/choice_columns.hpp"
#include "rankwise/io/table_reader.hpp"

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

/// All but the options shown most often, and those that keep the scales as the whole file has them.
inline List<Index> rarely_shown(const Table& table, const List<Index>& times_shown) {
  constexpr Index most_options = 50;
  List<Index> rows = indices(table.rows());
  std::ranges::stable_sort(rows, {}, [&](Index a) { return -times_shown[a]; });
  List<bool> is_kept(rows.count(), false);
  for (Index k = 0; k < std::min(most_options, rows.count()); ++k) is_kept[rows[k]] = true;
  for (Index j = 0; j < table.columns(); ++j) {
    const auto [low, high] = table.observed_range(j);
    List<double> needed{low, high};
    for (Index level = 0; level < table.criteria()[j].scale.levels.count(); ++level)
      needed.push_back(static_cast<double>(level));
    for (const double value : needed) {
      const auto first = std::ranges::find(rows, value, [&](Index a) { return table.values()(a, j); });
      if (first != rows.end()) is_kept[*first] = true;
    }
  }
  std::erase_if(rows, [&](Index a) { return static_cast<bool>(is_kept[a]); });
  return rows;
}

inline io::TableFile table_of_options(std::string_view text, const io::TableSpec& spec,
                                      const std::string& source) {
  const io::CsvGrid grid = grid_of_choices(text, source);
  static_cast<void>(ChoiceColumns{grid});
  const DistinctOptions options{grid};
  io::TableFile file = io::parse_table_file(options.text, spec, source);
  if (file.table.rows() == options.times_shown.count())
    file.table = file.table.without(rarely_shown(file.table, options.times_shown));
  file.layout.skipped_lines = grid.layout().skipped_lines;
  return file;
}

}  // namespace rankwise::detail
