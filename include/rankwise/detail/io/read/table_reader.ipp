#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"
#include "rankwise/detail/io/read/uncertain_cell.hpp"
#include "rankwise/io/number_columns.hpp"
#include "rankwise/io/table_columns.hpp"
#include "rankwise/io/table_reader.hpp"

namespace rankwise::detail::table_cells {

inline bool is_alone(const io::CsvGrid& grid, Index row, Index column) {
  for (Index other = 0; other < grid.columns(); ++other) {
    if (other != column && !grid.cell(row, other).empty()) return false;
  }
  return true;
}

inline Labels read_names(const io::CsvGrid& grid, Index column) {
  Labels names(grid.rows());
  for (Index row = 0; row < grid.rows(); ++row) {
    const std::string& name = names[row] = single_spaced(grid.cell(row, column));
    if (name.empty()) refuse(grid.place(row), ": the alternative has no name");
    if (std::ranges::any_of(name, is_control)) {
      refuse(grid.place(row), ": the alternative's name holds a control character");
    }
    if (grid.columns() > 2 && is_alone(grid, row, column)) {
      refuse(grid.place(row), ": ", quote(name), " has no values; if it is a note, move it above the header");
    }
  }
  return names;
}

/// A Table finds duplicates too, but knows no lines.
inline void refuse_duplicate_names(const io::CsvGrid& grid, Index column) {
  std::unordered_map<std::string, Index> first_row;
  for (Index row = 0; row < grid.rows(); ++row) {
    if (const auto [first, is_new] = first_row.emplace(single_spaced(grid.cell(row, column)), row); !is_new) {
      refuse(grid.place(row), ": duplicate alternative ", quote(first->first), " (first on line ",
             grid.line(first->second), ")");
    }
  }
}

inline void read_levels(const io::CsvGrid& grid, Index column, const Labels& labels, Eigen::Ref<Vector> out) {
  Labels spaced;
  for (const std::string& label : labels) spaced.push_back(single_spaced(label));
  const Names levels = at_place(grid.header_place(), [&] { return Names{"level", spaced}; });
  for (Index row = 0; row < grid.rows(); ++row) {
    const std::string cell = single_spaced(grid.cell(row, column));
    if (cell.empty()) refuse(grid.place(row, column), ": the cell is empty");
    const auto level = levels.find(cell);
    if (!level) {
      refuse(grid.place(row, column), ": ", quote(cell), " is not among the levels ",
             quote(join(spaced, ", ")), suggestion(cell, spaced));
    }
    out[row] = static_cast<double>(*level);
  }
}

/// Turns cells into values. Each kind of column has its own reader, chosen here.
inline io::NumberColumns read_values(const io::CsvGrid& grid, const ColumnRoles& roles,
                                     const io::NumberOptions& options) {
  List<Index> numeric;
  for (Index j = 0; j < roles.criteria.count(); ++j) {
    if (roles.criteria[j].scale.levels.empty()) numeric.push_back(roles.columns[j]);
  }
  io::NumberColumns numbers = io::read_numbers(grid, numeric, options);
  if (numeric == roles.columns) return numbers;

  io::NumberColumns all{Matrix(grid.rows(), roles.criteria.count()), Labels(roles.criteria.count()),
                        numbers.decimal_mark, numbers.settled_mark};
  for (Index j = 0, next = 0; j < roles.criteria.count(); ++j) {
    if (const Labels& levels = roles.criteria[j].scale.levels; !levels.empty()) {
      read_levels(grid, roles.columns[j], levels, all.values.col(j));
    } else {
      all.values.col(j) = numbers.values.col(next);
      all.units[j] = numbers.units[next++];
    }
  }
  return all;
}

/// Also puts each one's mean among the values. One with a single possible value is just that number.
inline UncertainCells read_uncertain_cells(const io::CsvGrid& grid, const ColumnRoles& roles,
                                           std::optional<char> mark, Matrix& values) {
  UncertainCells cells;
  for (Index row = 0; row < grid.rows(); ++row) {
    for (Index j = 0; j < roles.columns.count(); ++j) {
      if (values(row, j) != 0 || !roles.criteria[j].scale.levels.empty()) continue;
      const std::string_view text = grid.cell(row, roles.columns[j]);
      if (!uncertain_cell::is_uncertain(text)) continue;
      const auto read = [&] {
        const bool is_plain = grid.layout().separator == ',' && text.find(',') == std::string_view::npos;
        UncertainValue cell = uncertain_cell::read(text, !mark && is_plain ? '.' : mark);
        if (const auto fault = fault_of(roles.criteria[j], cell)) refuse(*fault);
        return cell;
      };
      UncertainValue cell = at_place(grid.place(row, roles.columns[j]), read);
      values(row, j) = cell.mean();
      if (cell.is_redrawn() || cell.numbers().count() > 1) cells.emplace(std::pair{row, j}, std::move(cell));
    }
  }
  return cells;
}

inline void require_in_range(const io::CsvGrid& grid, const ColumnRoles& roles,
                             const io::NumberColumns& read) {
  for (Index j = 0; j < roles.criteria.count(); ++j) {
    if (!roles.criteria[j].declared_range()) continue;
    for (Index row = 0; row < grid.rows(); ++row) {
      if (const auto fault = roles.criteria[j].fault_of(read.values(row, j))) {
        refuse(grid.place(row, roles.columns[j]), ": ", *fault,
               read.units[j] == "%" ? " (a cell of 30% counts as 30)" : "");
      }
    }
  }
}

/// An unquoted 1,5 pushes its 5 into the next column, which nothing else notices if that one is ignored.
inline void refuse_split_numbers(const io::CsvGrid& grid, const ColumnRoles& roles) {
  const Index after = roles.columns.back() + 1;
  if (grid.layout().separator != ',' || after == grid.columns()) return;
  for (Index row = 0; row < grid.rows(); ++row) {
    if (grid.overhangs(row) && io::number_readings(grid.cell(row, after)).is_number()) {
      refuse(grid.place(row),
             ": the row has more commas than the header; put any number that holds a comma "
             "in double quotes");
    }
  }
}

}  // namespace rankwise::detail::table_cells

namespace rankwise::io {

RANKWISE_INLINE TableFile parse_table_file(std::string_view text, const TableSpec& spec,
                                           const std::string& source) {
  using namespace detail::table_cells;
  const detail::ColumnMatcher matcher{spec};
  const CsvGrid grid = grid_of(text, source, matcher);
  detail::ColumnRoles roles = matcher.match(grid);
  if (roles.criteria.empty()) detail::refuse(grid.header_place(), ": every column is ignored");
  if (grid.rows() == 0) detail::refuse(grid.header_place(), ": no alternatives follow the header");

  refuse_split_numbers(grid, roles);
  Labels names = read_names(grid, roles.names);
  NumberColumns read = read_values(grid, roles, {spec.decimal_mark, detail::uncertain_cell::is_uncertain});
  UncertainCells uncertain = read_uncertain_cells(grid, roles, read.settled_mark, read.values);
  refuse_summary_row(grid, names.back(), read.values);
  require_in_range(grid, roles, read);

  Layout layout = grid.layout();
  layout.decimal_mark = read.decimal_mark;
  try {
    return {{std::move(roles.criteria), std::move(names), std::move(read.values), std::move(uncertain)},
            layout};
  } catch (const InputError& error) {
    refuse_duplicate_names(grid, roles.names);
    detail::refuse(source, ": ", error.what());
  }
}

RANKWISE_INLINE TableFile read_table_file(const std::filesystem::path& path, const TableSpec& spec) {
  return parse_table_file(read_file(path), spec, path.string());
}

RANKWISE_INLINE Table parse_table(std::string_view text, const TableSpec& spec, const std::string& source) {
  return parse_table_file(text, spec, source).table;
}

RANKWISE_INLINE Table read_table(const std::filesystem::path& path, const TableSpec& spec) {
  return read_table_file(path, spec).table;
}

}  // namespace rankwise::io
