#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/io/read/table_columns.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/number_columns.hpp"
#include "rankwise/io/table_columns.hpp"

namespace rankwise::io {

/// A table with some cells replaced by the user's joint draws, such as a posterior sample.
///
/// The grid has a column of alternatives' names and a column for each uncertain criterion. A column `draw`
/// labels the rows that belong together; without it, each alternative's k-th row does.
inline Table with_draws(const Table& table, const CsvGrid& grid, const NumberOptions& options = {}) {
  std::optional<Index> name_column;
  std::optional<Index> draw_column;
  List<Index> columns;
  List<Index> criteria;
  for (Index column = 0; column < grid.columns(); ++column) {
    const std::string& heading = grid.header()[column];
    const auto whole = table.criterion_names().find(heading);
    if (const auto criterion =
            whole ? whole : table.criterion_names().find(detail::split_heading(heading).name)) {
      if (std::ranges::count(criteria, *criterion) > 0)
        detail::refuse(grid.header_place(), ": duplicate criterion ", detail::quote(heading));
      columns.push_back(column);
      criteria.push_back(*criterion);
    } else if (auto& role = detail::lowercase(heading) == "draw" ? draw_column : name_column; !role) {
      role = column;
    } else {
      detail::refuse(grid.header_place(), ": ", detail::quote(heading), " is not a criterion",
                     detail::suggestion(heading, table.criterion_names().labels()));
    }
  }
  if (!name_column || columns.empty() || grid.rows() == 0) {
    detail::refuse(
        grid.header_place(),
        ": draws need a column of alternatives, a column for a criterion, and a row for each draw");
  }
  const Matrix numbers = read_numbers(grid, columns, options).values;
  std::map<Index, std::map<std::string, Index>> rows_of;
  for (Index row = 0; row < grid.rows(); ++row) {
    auto& own = rows_of[detail::at_place(grid.place(row), [&] {
      return table.alternatives().index_of(detail::single_spaced(grid.cell(row, *name_column)));
    })];
    const std::string label = draw_column ? std::string{grid.cell(row, *draw_column)}
                                          : detail::concat(limits::file_bytes * 2 + std::ssize(own));
    if (!own.emplace(label, row).second)
      detail::refuse(grid.place(row), ": this alternative already has the draw ", detail::quote(label));
  }
  UncertainCells cells = table.uncertain_cells();
  for (const auto& [a, own] : rows_of) {
    const auto& [first, first_rows] = *rows_of.begin();
    if (!std::ranges::equal(own, first_rows,
                            [](const auto& one, const auto& other) { return one.first == other.first; })) {
      detail::refuse(grid.source(), ": ", detail::quote(table.alternatives()[a]), " and ",
                     detail::quote(table.alternatives()[first]), " do not have the same draws");
    }
    for (Index c = 0; c < criteria.count(); ++c) {
      List<double> values;
      for (const auto& entry : own) values.push_back(numbers(entry.second, c));
      cells.insert_or_assign({a, criteria[c]}, UncertainValue::draws(std::move(values)));
    }
  }
  return detail::at_place(grid.source(), [&] { return table.with_cells(cells); });
}

}  // namespace rankwise::io
