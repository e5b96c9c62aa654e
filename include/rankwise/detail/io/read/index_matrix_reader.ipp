#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/ranking/index_checks.hpp"
#include "rankwise/io/csv_grid.hpp"
#include "rankwise/io/index_matrix_reader.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail::index_matrix {

/// The rows' names, once the grid is known to be square.
inline Names row_names(const io::CsvGrid& grid) {
  if (grid.rows() == 0) refuse(grid.header_place(), ": there are no rows below the header");
  if (grid.columns() - 1 != grid.rows()) {
    refuse(grid.header_place(), ": the matrix is not square: it has ", grid.rows(), " rows, down to ",
           quote(grid.cell(grid.rows() - 1, 0)), ", and ", grid.columns() - 1,
           " columns after the names, up to ", quote(grid.header().back()),
           "; it needs a header, and each row's name first");
  }
  Labels names;
  for (Index row = 0; row < grid.rows(); ++row) names.push_back(single_spaced(grid.cell(row, 0)));
  return at_place(grid.source(), [&] {
    require_pairwise_size(names.count());
    return Names{"alternative", names};
  });
}

/// Infinite if there is none. Of two readings, as of 1,000, the greater is in the thousands.
inline double least_reading(const io::NumberReadings& readings) {
  return std::min(readings.with_point.value_or(infinity), readings.with_comma.value_or(infinity));
}

/// The one whole number in a heading such as "3", "Rank 3", "b3", "3rd" or "3.00".
inline std::optional<Index> number_in(std::string_view heading) {
  while (!heading.empty() && !is_digit(heading.front())) heading.remove_prefix(1);
  while (!heading.empty() && !is_digit(heading.back())) heading.remove_suffix(1);
  const double number = least_reading(io::number_readings(heading));
  if (number > 1e9 || number != std::floor(number)) return std::nullopt;
  return static_cast<Index>(number);
}

/// Whether a name can hardly be anything but a rank.
inline bool names_a_rank(std::string_view name) {
  const std::string text = lowercase(name);
  constexpr std::array<std::string_view, 4> ordinals{"st", "nd", "rd", "th"};
  std::string_view rest = text;
  if (take(rest, "rank")) return number_in(rest).has_value();
  take_any_from_end(rest, ordinals);
  return !take_digits(rest).empty() && rest.empty();
}

/// For each position, the grid's column whose heading gives it.
template <class Position>
List<Index> columns_by(const io::CsvGrid& grid, const Position& position_of) {
  List<Index> columns(grid.rows());
  for (Index column = 1; column < grid.columns(); ++column) {
    const std::string& heading = grid.header()[column];
    Index& taken = columns[at_place(grid.header_place(), [&] { return position_of(heading); })];
    if (taken != 0)
      refuse(grid.header_place(), ": column ", quote(heading), " repeats ", quote(grid.header()[taken]));
    taken = column;
  }
  return columns;
}

inline bool is_placeholder(std::string_view cell) {
  constexpr std::array<std::string_view, 11> marks{"na", "n/a", "nan", "#n/a", "null", "x",
                                                   "×",  "*",   ".",   "·",    "/"};
  if (std::ranges::find(marks, lowercase(cell)) != marks.end()) return true;
  while (!take_any(cell, minus_signs).empty() || take(cell, "\u2014")) continue;
  return cell.empty();
}

/// A row of RAI or a pair of PWI adds up to about 1 or 100. The majority decides, so one slip among fractions
/// is reported, and not taken for a change of unit.
inline bool totals_are_percent(const RowMatrix& values, bool is_pairwise) {
  Index lead = 0;
  const auto vote = [&](double total) { lead += total > 10 ? 1 : total > 0 ? -1 : 0; };
  for (Index a = 0; a < values.rows(); ++a) {
    if (!is_pairwise) vote(values.row(a).sum());
    for (Index b = 0; is_pairwise && b < a; ++b) vote(values(a, b) + values(b, a));
  }
  return lead > 0;
}

/// Reads the cells as probabilities. A file has one unit throughout, so its columns are not judged apart.
template <class Indices>
io::IndexFile<Indices> read_cells(const io::CsvGrid& grid, const Names& names, const List<Index>& columns) {
  constexpr bool is_pairwise = std::same_as<Indices, PairwiseWinning>;
  const Index n = names.count();
  io::IndexFile<Indices> file{{names.labels(), RowMatrix::Zero(n, n)}, grid.layout()};
  RowMatrix& values = file.indices.probabilities;
  const auto refuse_cell = [&](Index row, Index k, const auto&... cause) {
    refuse(grid.place(row, columns[k]), ": ", quote(grid.cell(row, columns[k])), " in the row of ",
           quote(names[row]), cause...);
  };
  std::optional<std::pair<Index, Index>> bare;
  for (Index row = 0; row < n; ++row) {
    for (Index k = 0; k < n; ++k) {
      const std::string_view cell = grid.cell(row, columns[k]);
      if (is_pairwise && k == row && is_placeholder(cell)) continue;
      if (cell.empty())
        refuse(grid.place(row, columns[k]), ": the cell of ", quote(names[row]),
               " is empty; write 0 if it is 0");
      const io::NumberReadings readings = io::number_readings(cell);
      const std::string_view unit = readings.unit;
      if (!readings.is_number() || !(unit.empty() || unit == "%"))
        refuse_cell(row, k, " is not a probability");
      values(row, k) = least_reading(readings);
      if (readings.with_point != values(row, k)) file.layout.decimal_mark = ',';
      file.in_percent |= !unit.empty();
      if (unit.empty() && values(row, k) != 0 && !bare) bare = {row, k};
    }
  }
  if (file.in_percent && bare)
    refuse_cell(bare->first, bare->second, " has no percent sign, but other cells do");

  file.in_percent = file.in_percent || (values.maxCoeff() > 1 && totals_are_percent(values, is_pairwise));
  if (file.in_percent) values /= 100;

  // Some authors fill the diagonal with 1/2 or 1. It says nothing either way.
  if (const double corner = values(0, 0); is_pairwise && (corner == 0.5 || corner == 1)) {
    if ((values.diagonal().array() == corner).all()) values.diagonal().setZero();
  }
  for (Index row = 0; row < n; ++row) {
    for (Index k = 0; k < n; ++k) {
      if (!is_probability(values(row, k)))
        refuse_cell(row, k, " is not between 0 and ", file.in_percent ? "100%" : "1");
    }
  }
  return file;
}

}  // namespace rankwise::detail::index_matrix

namespace rankwise::io {

RANKWISE_INLINE IndexFile<RankAcceptability> read_rank_acceptability(const CsvGrid& grid) {
  namespace matrix = detail::index_matrix;
  const Names names = matrix::row_names(grid);
  const Labels headings(grid.header().begin() + 1, grid.header().end());
  if (!std::ranges::all_of(headings, matrix::names_a_rank)) {
    if (std::ranges::all_of(headings,
                            [&](const std::string& heading) { return names.find(heading).has_value(); }))
      detail::refuse(grid.header_place(),
                     ": the columns are alternatives, not ranks; is this a matrix of PWI?");
    if (std::ranges::all_of(names.labels(), matrix::names_a_rank))
      detail::refuse(grid.header_place(),
                     ": the rows seem to be the ranks; transpose the matrix, or head the columns 1, 2, 3");
  }
  const Index first =
      std::ranges::any_of(headings,
                          [](const std::string& heading) { return matrix::number_in(heading) == 0; })
          ? 0
          : 1;
  const List<Index> columns = matrix::columns_by(grid, [&](const std::string& heading) {
    const Index place = matrix::number_in(heading).value_or(-1) - first;
    if (place < 0 || place >= names.count())
      detail::refuse("column ", detail::quote(heading), " is not a rank from 1 to ", names.count());
    return place;
  });
  return matrix::read_cells<RankAcceptability>(grid, names, columns);
}

RANKWISE_INLINE IndexFile<PairwiseWinning> read_pairwise_winning(const CsvGrid& grid) {
  namespace matrix = detail::index_matrix;
  const Names names = matrix::row_names(grid);
  const List<Index> columns = matrix::columns_by(grid, [&](const std::string& name) {
    if (const auto row = names.find(name)) return *row;
    detail::refuse(
        "column ", detail::quote(name), " is not among the rows' names in the first column (",
        io::listed(names.labels(), 3), ")",
        matrix::names_a_rank(name) ? "; is this a matrix of RAI?" : detail::suggestion(name, names.labels()));
  });
  auto file = matrix::read_cells<PairwiseWinning>(grid, names, columns);
  detail::at_place(grid.source(), [&] { detail::check_pairwise_winning(file.indices); });
  return file;
}

RANKWISE_INLINE PairwiseWinning in_order_of(const Labels& alternatives, const PairwiseWinning& wins) {
  const Names known{"alternative", wins.alternatives};
  if (alternatives.count() != known.count())
    detail::refuse("there are ", known.count(), " alternatives, but the other matrix has ",
                   alternatives.count());
  List<Index> rows;
  for (const std::string& name : alternatives) rows.push_back(known.index_of(name));
  if (std::set<Index>(rows.begin(), rows.end()).size() < rows.size())
    detail::refuse(
        "two alternatives of the other matrix differ only in letter case, and match the same one here");
  return {alternatives, RowMatrix::NullaryExpr(rows.count(), rows.count(),
                                               [&](Index a, Index b) { return wins(rows[a], rows[b]); })};
}

}  // namespace rankwise::io
