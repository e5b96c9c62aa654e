#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/table_columns.hpp"
#include "rankwise/io/csv_grid.hpp"

namespace rankwise::detail {

/// The columns that a file of choices has beside the criteria.
struct ChoiceColumns {
  static constexpr std::array<std::string_view, 4> headings{"person", "task", "chosen", "alternative"};

  std::optional<Index> person = {};
  std::optional<Index> task = {};
  std::optional<Index> chosen = {};
  std::optional<Index> alternative = {};

  static bool has_role(const std::string& heading) {
    return std::ranges::count(headings, lowercase(heading)) > 0;
  }

  /// Throws unless there is a column of tasks.
  explicit ChoiceColumns(const io::CsvGrid& grid) {
    const std::array roles{&person, &task, &chosen, &alternative};
    for (Index column = 0; column < grid.columns(); ++column) {
      for (std::size_t role = 0; role < roles.size(); ++role) {
        if (lowercase(grid.header()[column]) != headings[role]) continue;
        if (*roles[role]) refuse(grid.header_place(), ": there are two columns ", quote(headings[role]));
        *roles[role] = column;
      }
    }
    if (!task) {
      refuse(grid.header_place(), ": there is no column 'task'", suggestion("task", grid.header()),
             "; choices have a row for each option, and the columns person (optional), task, chosen, and "
             "alternative or the criteria");
    }
    if (grid.rows() == 0) refuse(grid.header_place(), ": no tasks follow the header");
  }
};

inline io::CsvGrid grid_of_choices(std::string_view text, const std::string& source) {
  return {text, source, {ChoiceColumns::has_role}};
}

}  // namespace rankwise::detail
