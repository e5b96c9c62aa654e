#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/gap_advice.hpp"
#include "rankwise/detail/io/read/arranged_grid.hpp"
#include "rankwise/detail/io/read/layout_guess.hpp"
#include "rankwise/detail/io/read/special_rows.hpp"
#include "rankwise/detail/io/read/table_reader.hpp"
#include "rankwise/detail/io/read/workbook.hpp"
#include "rankwise/io/number_columns.hpp"
#include "rankwise/io/table_cells.hpp"

namespace rankwise::detail::table_cells {

inline Labels read_names(const io::CsvGrid& grid, Index column, Faults& faults) {
  Labels names(grid.rows());
  for (Index row = 0; row < grid.rows() && !faults.is_full(); ++row) {
    const std::string& name = names[row] = single_spaced(grid.cell(row, column));
    if (name.empty()) {
      faults.add(grid.place(row), ": the alternative has no name");
    } else if (std::ranges::any_of(name, is_control)) {
      faults.add(grid.place(row), ": the alternative's name holds a control character");
    } else if (!spreadsheet_error(name).empty()) {
      faults.add(grid.place(row), ": the name ", quote(name),
                 " comes from a formula that failed or was not computed");
    } else if (grid.columns() > 2 && grid.cell(row, column == 0 ? 1 : 0).empty() &&
               filled_cells(grid, row) == 1) {
      faults.add(
          grid.place(row), ": ", quote(name),
          " has no values; if it is a note, move it above the header or list it in 'not_alternatives'");
    }
  }
  return names;
}

/// A Table finds duplicates too, but knows no lines.
inline void find_repeated_names(const io::TableCells& cells, Faults& faults) {
  std::unordered_map<std::string_view, Index> first_row;
  bool has_any = false;
  for (Index row = 0; row < cells.rows() && !faults.is_full(); ++row) {
    const auto [first, is_new] = first_row.emplace(cells.names[row], row);
    if (is_new || cells.names[row].empty()) continue;
    has_any = true;
    faults.add(cells.place(row), ": duplicate alternative ", quote(first->first), " (first on line ",
               cells.grid.line(cells.grid_rows[first->second]), ")");
  }
  if (has_any)
    faults.add(
        "If each has a row for each year, judge or criterion, rankwise init drafts a problem file for that.");
}

inline bool is_no_plain_number(std::string_view cell) {
  return is_gap(cell) || uncertain_cell::is_uncertain(cell);
}

/// Turns cells into values. Each kind of column has its own reader, chosen here. Gives the decimal mark, if
/// the numbers settle it.
inline std::optional<char> read_values(io::TableCells& cells, std::optional<char> stated_mark,
                                       Faults& faults) {
  const Index count = cells.criteria.count();
  List<Index> numeric;
  for (Index j = 0; j < count; ++j) {
    if (cells.criteria[j].scale.levels.empty()) numeric.push_back(cells.grid_columns[j]);
  }
  io::NumberColumns numbers;
  try {
    numbers = io::read_numbers(cells.grid, numeric, {stated_mark, is_no_plain_number});
  } catch (const InputError& error) {
    faults.add(error.what());
    numbers = {Matrix::Zero(cells.rows(), numeric.count()), Labels(numeric.count())};
  }
  if (numbers.decimal_mark == ',') cells.layout.decimal_mark = ',';
  if (numeric.count() == count) {
    cells.values = std::move(numbers.values);
    cells.units = std::move(numbers.units);
    return numbers.settled_mark;
  }
  cells.values.setZero(cells.rows(), count);
  cells.units = Labels(count);
  for (Index j = 0, next = 0; j < count; ++j) {
    if (const Labels& levels = cells.criteria[j].scale.levels; !levels.empty()) {
      faults.attempt(
          [&] { read_levels(cells.grid, cells.grid_columns[j], levels, cells.values.col(j), true); });
    } else {
      cells.values.col(j) = numbers.values.col(next);
      cells.units[j] = numbers.units[next++];
    }
  }
  return numbers.settled_mark;
}

/// Also puts its mean among the values. One with a single possible value is just that number.
inline void read_uncertain_cell(io::TableCells& cells, Index row, Index j, std::optional<char> mark) {
  const std::string_view text = cells.text(row, cells.grid_columns[j]);
  const bool is_plain = cells.layout.separator == ',' && text.find(',') == std::string_view::npos;
  UncertainValue cell = uncertain_cell::read(text, !mark && is_plain ? '.' : mark);
  if (const auto fault = fault_of(cells.criteria[j], cell)) refuse(*fault);
  cells.values(row, j) = cell.mean();
  if (cell.is_redrawn() || cell.numbers().count() > 1)
    cells.uncertain.emplace(std::pair{row, j}, std::move(cell));
}

/// The gaps and the uncertain cells, which read_values() left at 0.
inline void read_other_cells(io::TableCells& cells, std::optional<char> mark, Faults& faults) {
  for (Index j = 0; j < cells.criteria.count(); ++j) {
    if (!cells.criteria[j].scale.levels.empty()) continue;
    for (Index row = 0; row < cells.rows() && !faults.is_full(); ++row) {
      if (cells.values(row, j) != 0) continue;
      const std::string_view text = cells.text(row, cells.grid_columns[j]);
      if (is_gap(text)) cells.values(row, j) = missing_value;
      if (!uncertain_cell::is_uncertain(text)) continue;
      faults.attempt(
          [&] { at_place(cells.place(row, j), [&] { read_uncertain_cell(cells, row, j, mark); }); });
    }
  }
}

/// `is_out` marks the rows that no longer count.
inline void find_gaps(const io::TableCells& cells, const List<bool>& is_out, Faults& faults) {
  Faults listed;
  for (const auto& [row, j] : cells.gaps()) {
    const std::string_view text = cells.text(row, cells.grid_columns[j]);
    if (is_out[row] || !is_gap(text) || listed.is_full()) continue;
    listed.add(cells.place(row, j), ": ",
               text.empty() ? "the cell is empty" : concat(quote(text), " marks a missing value"));
  }
  faults.attempt([&] { listed.refuse_any(); });
  if (!listed.empty()) faults.add(ways_past_gaps);
}

inline void find_values_out_of_range(const io::TableCells& cells, const List<bool>& is_out, Faults& faults) {
  for (Index j = 0; j < cells.criteria.count(); ++j) {
    const ScaleOptions& scale = cells.criteria[j].scale;
    if ((!cells.criteria[j].declared_range() && !scale.ratio) || !scale.levels.empty()) continue;
    for (Index row = 0; row < cells.rows() && !faults.is_full(); ++row) {
      if (is_out[row] || std::isnan(cells.values(row, j))) continue;
      if (const auto fault = cells.criteria[j].fault_of(cells.values(row, j)))
        faults.add(cells.place(row, j), ": ", *fault,
                   cells.units[j] == "%" ? " (a cell of 30% counts as 30)" : "");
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

inline std::string_view cause_of(SpecialRow::Kind kind) {
  switch (kind) {
    case SpecialRow::directions: return "a row of directions";
    case SpecialRow::parameters: return "a row of thresholds or other settings";
    case SpecialRow::summary: return "a sum, mean or extreme of the other rows";
    default: return "a row of weights";
  }
}

/// Ranked as alternatives, they would also stretch every range. Rows of words are refused later, by their
/// cells.
inline void refuse_special_rows(const io::CsvGrid& grid, const ColumnRoles& roles,
                                const io::TableSpec& spec) {
  List<Index> numeric;
  for (Index j = 0; j < roles.criteria.count(); ++j) {
    if (roles.criteria[j].scale.levels.empty()) numeric.push_back(roles.columns[j]);
  }
  Faults faults;
  for (const auto& [row, kind, label] : special_rows(grid, numeric, spec.arrangement.real_alternatives)) {
    if (kind != SpecialRow::note)
      faults.add(grid.place(row), ": ", quote(label), " looks like ", cause_of(kind), ", not an alternative");
  }
  if (!faults.empty()) {
    faults.add(
        "In a problem file, name such a row in 'weights_in', 'directions_in' or 'not_alternatives' "
        "(rankwise init drafts them), or else in 'real_alternatives'.");
  }
  faults.refuse_any();
}

/// Weights from the file's own row are on one scale across the groups, so a group weighs what its members do.
/// But if they add up to a whole within each group, they say nothing of the groups.
inline List<Group> groups_weighed_by_members(const List<Criterion>& criteria) {
  std::map<std::string, List<double>> members;
  List<Group> groups;
  for (const Criterion& criterion : criteria) {
    const ScaleOptions& scale = criterion.scale;
    if (scale.group.empty()) continue;
    if (!members.contains(scale.group)) groups.push_back({scale.group, 0.0});
    members[scale.group].push_back(scale.weight.value_or(0));
  }
  bool are_local = groups.count() > 1;
  for (Group& group : groups) {
    List<double>& weights = members[group.name];
    group.weight = Eigen::Map<Vector>(weights.data(), weights.count()).sum();
    are_local &= adds_up_as_weights({*group.weight, 0});
  }
  return are_local ? List<Group>{} : groups;
}

inline io::TableCells cells_of(const io::CsvGrid& grid, ColumnRoles roles, const io::TableSpec& spec) {
  if (roles.criteria.empty()) refuse(grid.header_place(), ": every column is ignored");
  if (grid.rows() == 0) refuse(grid.header_place(), ": no alternatives follow the header");
  refuse_split_numbers(grid, roles);
  refuse_special_rows(grid, roles, spec);

  Faults faults;
  io::TableCells cells{.grid = grid,
                       .criteria = std::move(roles.criteria),
                       .names = read_names(grid, roles.names, faults),
                       .grid_rows = indices(grid.rows()),
                       .grid_columns = std::move(roles.columns),
                       .layout = grid.layout()};
  if (!spec.arrangement.weights_in.empty()) cells.options.groups = groups_weighed_by_members(cells.criteria);
  const std::optional<char> mark = read_values(cells, spec.decimal_mark, faults);
  read_other_cells(cells, mark, faults);
  if (faults.empty()) return cells;
  // These would be next, so they are listed now.
  if (!spec.allows_repeats) find_repeated_names(cells, faults);
  if (!spec.allows_gaps) find_gaps(cells, List<bool>(cells.rows(), false), faults);
  faults.refuse_any();
  return cells;
}

/// What the layout of a file that could not be read seems to be, or nothing if it seems plain.
inline std::string layout_advice(const SplitFile& file, const io::Arrangement& given) {
  constexpr Index most_rows_judged = 20'000;
  if (rearranges(given) || file.rows->count() > most_rows_judged) return {};
  Labels seen;
  Faults of_no_use;
  of_no_use.attempt([&] {
    for (const auto& finding : guess_layout(file, given).findings) seen.push_back(finding.seen);
  });
  if (seen.empty()) return {};
  return concat("\nThe layout of ", file.source, " seems to be this:\n  ", join(seen, "\n  "),
                "\nrankwise init drafts a problem file for it.");
}

}  // namespace rankwise::detail::table_cells

namespace rankwise::io {

RANKWISE_INLINE std::optional<Index> TableCells::find_column(std::string_view heading) const {
  return detail::find_heading(grid.header(), heading);
}

RANKWISE_INLINE Vector TableCells::numbers(Index column) const {
  using namespace detail::table_cells;
  const std::optional<char> mark = layout.decimal_mark == ',' ? std::optional{','} : std::nullopt;
  const Matrix all = read_numbers(grid, {column}, {mark, is_gap}).values;
  Vector kept(rows());
  for (Index row = 0; row < rows(); ++row)
    kept[row] = is_gap(text(row, column)) ? missing_value : all(grid_rows[row], 0);
  return kept;
}

RANKWISE_INLINE List<std::pair<Index, Index>> TableCells::gaps() const {
  List<std::pair<Index, Index>> found;
  if (!values.hasNaN()) return found;
  for (Index row = 0; row < rows(); ++row) {
    for (Index j = 0; j < values.cols(); ++j) {
      if (std::isnan(values(row, j)) && !uncertain.contains({row, j})) found.emplace_back(row, j);
    }
  }
  return found;
}

RANKWISE_INLINE void TableCells::keep_rows(const List<Index>& kept) {
  const TableCells before = *this;
  names.clear();
  grid_rows.clear();
  uncertain.clear();
  values.resize(kept.count(), values.cols());
  for (const Index row : kept) {
    for (Index j = 0; j < values.cols(); ++j) {
      values(rows(), j) = before.values(row, j);
      if (const auto cell = before.uncertain.find({row, j}); cell != before.uncertain.end())
        uncertain.emplace(std::pair{rows(), j}, cell->second);
    }
    grid_rows.push_back(before.grid_rows[row]);
    names.push_back(before.names[row]);
  }
}

RANKWISE_INLINE TableCells parse_table_cells(std::string_view bytes, const TableSpec& spec,
                                             const std::string& source) {
  using namespace detail::table_cells;
  const detail::ColumnMatcher matcher{spec};
  const auto is_column_name = [&](const std::string& cell) { return matcher.recognizes(cell); };
  const detail::SplitFile file = detail::split_table_file(bytes, source, spec.arrangement);
  try {
    const auto [grid, notes] =
        detail::arranged_grid(file, spec, {is_column_name, limits::alternatives, "alternatives"});
    return cells_of(grid, matcher.match(grid, notes), spec);
  } catch (const InputError& error) {
    detail::refuse(error.what(), spec.criteria.empty() ? layout_advice(file, spec.arrangement) : "");
  }
}

RANKWISE_INLINE Table table_of(const TableCells& cells) {
  using namespace detail::table_cells;
  std::unordered_set<std::string_view> excluded;
  for (const Exclusion& exclusion : cells.options.excluded) excluded.insert(exclusion.alternative);
  List<bool> is_out;
  for (const std::string& name : cells.names) is_out.push_back(!excluded.empty() && excluded.contains(name));
  detail::Faults faults;
  find_values_out_of_range(cells, is_out, faults);
  if (!cells.options.missing) find_gaps(cells, is_out, faults);
  if (!faults.empty()) find_repeated_names(cells, faults);
  faults.refuse_any();
  try {
    return {cells.criteria, cells.names, cells.values, cells.uncertain, cells.options};
  } catch (const InputError& error) {
    find_repeated_names(cells, faults);
    faults.refuse_any();
    detail::refuse(cells.grid.source(), ": ", error.what());
  }
}

}  // namespace rankwise::io
