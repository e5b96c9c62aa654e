#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "rankwise/core/table.hpp"
#include "rankwise/detail/io/read/column_matcher.hpp"
#include "rankwise/detail/io/read/faults.hpp"
#include "rankwise/detail/io/read/uncertain_cell.hpp"

namespace rankwise::detail::table_cells {

inline Index filled_cells(const io::CsvGrid& grid, Index row) {
  Index filled = 0;
  for (Index column = 0; column < grid.columns(); ++column) filled += grid.cell(row, column).empty() ? 0 : 1;
  return filled;
}

/// Whether a cell is empty, or holds one of the marks that people and programs put for a missing value.
inline bool is_gap(std::string_view cell) {
  constexpr std::array<std::string_view, 15> marks{"",    "na", "n/a", "n.a.", "nan", "null", "<na>", "?",
                                                   "tbd", "-",  "--",  "–",    "—",   ".",    ".."};
  constexpr std::size_t longest_mark = 4;
  if (cell.size() > longest_mark || (!cell.empty() && is_digit(cell.back()))) return false;
  return std::ranges::count(marks, lowercase(cell)) > 0;
}

/// A column of words as their positions among `labels`. If `keeps_gaps`, a gap becomes NaN.
inline void read_levels(const io::CsvGrid& grid, Index column, const Labels& labels, Eigen::Ref<Vector> out,
                        bool keeps_gaps = false) {
  Labels spaced;
  for (const std::string& label : labels) spaced.push_back(single_spaced(label));
  const Names levels = at_place(grid.header_place(), [&] { return Names{"level", spaced}; });
  Faults faults;
  for (Index row = 0; row < grid.rows() && !faults.is_full(); ++row) {
    const std::string cell = single_spaced(grid.cell(row, column));
    const auto level = find_name(levels, cell);
    out[row] = level ? static_cast<double>(*level) : missing_value;
    if (level || (keeps_gaps && is_gap(cell))) continue;
    faults.add(grid.place(row, column), ": ",
               cell.empty() ? "the cell is empty"
                            : concat(quote(cell), " is not among the levels ", quote(join(spaced, ", ")),
                                     suggestion(cell, spaced)));
  }
  faults.refuse_any();
}

inline bool names_a_summary(std::string_view name) {
  constexpr std::array<std::string_view, 9> words{"total",   "grand total", "sum",     "gesamt",    "somme",
                                                  "average", "mean",        "moyenne", "mittelwert"};
  const std::string lower = lowercase(name);
  std::string_view rest = lower;
  return !take_any(rest, words).empty() && rest.size() <= 2;
}

/// A spreadsheet's last row is often a sum or a mean. It takes both the name and the figures to be one.
inline void refuse_summary_row(const io::CsvGrid& grid, const std::string& last_name, const Matrix& values) {
  constexpr double rounding = 0.005;  // A sheet may show its sums to three digits.
  const Index last = grid.rows() - 1;
  if (last < 2 || !names_a_summary(last_name)) return;
  for (Index j = 0; j < values.cols(); ++j) {
    const auto above = values.col(j).head(last);
    const auto is_last = [&](double value) {
      return std::abs(values(last, j) - value) < rounding * std::abs(value);
    };
    if (above.minCoeff() < above.maxCoeff() && (is_last(above.sum()) || is_last(above.mean()))) {
      refuse(grid.place(last), ": ", quote(last_name),
             " looks like a sum or mean of the rows above; delete "
             "the row or, if it is an alternative, rename it");
    }
  }
}

}  // namespace rankwise::detail::table_cells
