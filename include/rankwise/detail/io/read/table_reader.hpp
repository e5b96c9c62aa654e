#pragma once

#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "rankwise/detail/io/read/column_matcher.hpp"
#include "rankwise/detail/io/read/uncertain_cell.hpp"

namespace rankwise::detail::table_cells {

inline io::CsvGrid grid_of(std::string_view text, const std::string& source, const ColumnMatcher& matcher) {
  const std::optional<std::string> quoted = uncertain_cell::with_distributions_quoted(text);
  const auto is_column_name = [&](const std::string& cell) { return matcher.recognizes(cell); };
  return {quoted ? *quoted : text, source, {is_column_name, limits::alternatives, "alternatives"}};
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
