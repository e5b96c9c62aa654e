#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
#include "rankwise/io/decision_samples.hpp"
#include "rankwise/io/number_columns.hpp"

namespace rankwise::io {

RANKWISE_INLINE risk::SampleMatrix read_samples(const std::filesystem::path& path,
                                                const SampleColumns& wanted) {
  const Names actions{"action", wanted.actions};
  const CsvGrid grid =
      read_grid(path, {[&](const std::string& cell) { return actions.find(cell).has_value(); }});
  List<Index> columns;
  detail::at_place(grid.header_place(), [&] {
    if (actions.count() < 2) detail::refuse("name the columns of at least two actions");
    const Index unnamed = grid.header()[0].empty() ? 1 : 0;
    const Names header{"column", Labels(grid.header().begin() + unnamed, grid.header().end())};
    const auto is_taken = [&](Index column) { return std::ranges::count(columns, column) > 0; };
    for (const Labels* names : {&wanted.actions, &wanted.parameters}) {
      for (const std::string& name : *names) {
        if (is_taken(unnamed + header.index_of(name)))
          detail::refuse("the column ", detail::quote(name), " is named twice");
        columns.push_back(unnamed + header.index_of(name));
      }
    }
    const Index unasked = wanted.parameters.empty() ? grid.columns() : 0;
    for (Index column = unnamed; column < unasked; ++column) {
      Index row = 0;
      while (row < grid.rows() && !number_readings(grid.cell(row, column)).is_number()) ++row;
      if (row < grid.rows() && !is_taken(column)) columns.push_back(column);
    }
    if (grid.rows() < 2) detail::refuse("there must be at least two rows of draws below the header");
  });
  const Matrix values = read_numbers(grid, columns, wanted.numbers).values;
  risk::SampleMatrix draws{
      {}, values.leftCols(actions.count()), {}, values.rightCols(columns.count() - actions.count())};
  if (wanted.minimize) draws.benefits *= -1;
  for (Index k = 0; k < columns.count(); ++k)
    (k < actions.count() ? draws.actions : draws.parameter_names).push_back(grid.header()[columns[k]]);
  return draws;
}

}  // namespace rankwise::io
