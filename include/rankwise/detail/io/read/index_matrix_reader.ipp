#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/read/number_format.hpp"
#include "rankwise/detail/io/read/text_file.hpp"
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
  if (number > static_cast<double>(limits::matrix_cells) || number != std::floor(number)) return std::nullopt;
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

/// Reads the cells as probabilities. A file has one unit throughout, so its columns are not judged apart.
template <class Indices>
class MatrixReader {
 public:
  MatrixReader(const io::CsvGrid& grid, const Names& names, const List<Index>& columns)
      : grid_{grid},
        names_{names},
        columns_{columns},
        size_{names.count()},
        file_{{names.labels(), RowMatrix::Zero(size_, size_)}, grid.layout()} {}

  io::IndexFile<Indices> read(io::IndexUnit unit) && {
    read_numbers(unit);
    file_.in_counts = unit == io::IndexUnit::counts;
    file_.in_percent = file_.in_percent || unit == io::IndexUnit::percent ||
                       (!file_.in_counts && values().maxCoeff() > 1 && totals_are_percent());
    if (file_.in_percent) values() /= 100;
    if (file_.in_counts) divide_by_totals();
    // Some authors fill the diagonal with 1/2 or 1. It says nothing either way.
    const double corner = values()(0, 0);
    if (is_pairwise && (corner == 0.5 || corner == 1) && (values().diagonal().array() == corner).all())
      values().diagonal().setZero();
    require_probabilities();
    if constexpr (is_pairwise) list_unknown_pairs();
    return std::move(file_);
  }

 private:
  static constexpr bool is_pairwise = std::same_as<Indices, PairwiseWinning>;

  RowMatrix& values() { return file_.indices.probabilities; }
  std::string_view cell(Index row, Index k) const { return grid_.cell(row, columns_[k]); }
  bool is_blank_pair(Index a, Index b) const {
    return is_pairwise && is_placeholder(cell(a, b)) && is_placeholder(cell(b, a));
  }
  /// Of the pair or the row that a cell belongs to.
  double total(Index row, Index k) {
    return is_pairwise ? values()(row, k) + values()(k, row) : values().row(row).sum();
  }

  template <class... Cause>
  [[noreturn]] void refuse_cell(Index row, Index k, const Cause&... cause) const {
    refuse(grid_.place(row, columns_[k]), ": ", quote(cell(row, k)), " in the row of ", quote(names_[row]),
           cause...);
  }

  void read_numbers(io::IndexUnit unit) {
    std::optional<std::pair<Index, Index>> bare;
    for (Index row = 0; row < size_; ++row) {
      for (Index k = 0; k < size_; ++k) {
        const io::NumberReadings readings = io::number_readings(cell(row, k));
        if (!readings.is_number() && is_blank_pair(row, k)) continue;
        if (cell(row, k).empty()) {
          refuse(grid_.place(row, columns_[k]), ": the cell of ", quote(names_[row]),
                 " is empty; write 0 if it is 0",
                 is_pairwise ? ", or leave both cells of the pair empty if it is unknown" : "");
        }
        const bool has_sign = readings.unit == "%";
        if (!readings.is_number() || !(readings.unit.empty() || has_sign))
          refuse_cell(row, k, " is not a probability");
        values()(row, k) = least_reading(readings);
        if (unit == io::IndexUnit::counts) require_count(row, k, readings);
        if (readings.with_point != values()(row, k)) file_.layout.decimal_mark = ',';
        file_.in_percent |= has_sign;
        if (!has_sign && values()(row, k) != 0 && !bare) bare = {row, k};
      }
    }
    if (file_.in_percent && bare)
      refuse_cell(bare->first, bare->second, " has no percent sign, but other cells do");
  }

  /// Unlike a probability, a count can be in the thousands.
  void require_count(Index row, Index k, const io::NumberReadings& readings) {
    if (!readings.unit.empty() || values()(row, k) < 0) refuse_cell(row, k, " is not a count");
    if (readings.with_point && readings.with_comma && readings.with_point != readings.with_comma) {
      refuse_cell(row, k, " may be ", *readings.with_point, " or ", *readings.with_comma,
                  "; write counts without thousands separators");
    }
  }

  /// The majority decides, so one slip is reported, and not taken for a change of unit.
  bool totals_are_percent() {
    constexpr double most_rounding = 5;
    // Each cell may be rounded to a whole percent.
    const double rounding = is_pairwise ? 1 : std::min(0.5 * static_cast<double>(size_), most_rounding);
    Index lead = 0;
    for (Index row = 0; row < size_; ++row) {
      for (Index k = 0; k < (is_pairwise ? row : 1); ++k) {
        const double sum = total(row, k);
        if (sum > 0) lead += std::abs(sum - 100) <= rounding ? 1 : -1;
      }
    }
    return lead > 0;
  }

  void divide_by_totals() {
    for (Index row = 0; row < size_; ++row) {
      if constexpr (is_pairwise) {
        if (values()(row, row) != 0) refuse_cell(row, row, " counts wins over itself");
        for (Index k = 0; k < row; ++k) {
          const double sum = total(row, k);
          if (sum == 0) continue;
          values()(row, k) /= sum;
          values()(k, row) /= sum;
        }
      } else {
        const double sum = total(row, 0);
        if (sum == 0) refuse(grid_.place(row), ": every count of ", quote(names_[row]), " is 0");
        values().row(row) /= sum;
      }
    }
  }

  void require_probabilities() {
    for (Index row = 0; row < size_; ++row) {
      for (Index k = 0; k < size_; ++k) {
        if (is_probability(values()(row, k))) continue;
        if (file_.in_percent || values()(row, k) < 0)
          refuse_cell(row, k, " is not between 0 and ", file_.in_percent ? "100%" : "1");
        refuse_cell(row, k, " is not between 0 and 1, and its ", is_pairwise ? "pair" : "row", " adds up to ",
                    io::brief(total(row, k)),
                    std::abs(total(row, k) - 100) <= 1 ? " while most do not" : ", not to 100%",
                    "; if the cells count ", is_pairwise ? "wins" : "ranks",
                    ", give --counts, and if they are percent, --percent");
      }
    }
  }

  /// Probabilities of 0 both ways are no gap: they say that the two always tie.
  void list_unknown_pairs() {
    for (Index a = 0; a < size_; ++a) {
      for (Index b = a + 1; b < size_; ++b) {
        if (total(a, b) == 0 && (file_.in_counts || is_blank_pair(a, b)))
          file_.indices.unknown_pairs.emplace_back(a, b);
      }
    }
  }

  const io::CsvGrid& grid_;
  const Names& names_;
  const List<Index>& columns_;
  Index size_;
  io::IndexFile<Indices> file_;
};

template <class Indices>
std::string layout_and_unit(const io::IndexFile<Indices>& file) {
  return concat(io::describe(file.layout), file.in_percent ? ", in percent" : "",
                file.in_counts ? ", as counts" : "");
}

}  // namespace rankwise::detail::index_matrix

namespace rankwise::io {

RANKWISE_INLINE IndexFile<RankAcceptability> read_rank_acceptability(const CsvGrid& grid, IndexUnit unit) {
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
  return matrix::MatrixReader<RankAcceptability>{grid, names, columns}.read(unit);
}

RANKWISE_INLINE IndexFile<PairwiseWinning> read_pairwise_winning(const CsvGrid& grid, IndexUnit unit) {
  namespace matrix = detail::index_matrix;
  const Names names = matrix::row_names(grid);
  const List<Index> columns = matrix::columns_by(grid, [&](const std::string& name) {
    if (const auto row = names.find(name)) return *row;
    detail::refuse(
        "column ", detail::quote(name), " is not among the rows' names in the first column (",
        io::listed(names.labels(), 3), ")",
        matrix::names_a_rank(name) ? "; is this a matrix of RAI?" : detail::suggestion(name, names.labels()));
  });
  auto file = matrix::MatrixReader<PairwiseWinning>{grid, names, columns}.read(unit);
  detail::at_place(grid.source(), [&] { detail::check_pairwise_winning(file.indices); });
  return file;
}

RANKWISE_INLINE IndexFile<RankAcceptability> read_rank_acceptability(const CsvGrid& grid) {
  return read_rank_acceptability(grid, IndexUnit::automatic);
}

RANKWISE_INLINE IndexFile<PairwiseWinning> read_pairwise_winning(const CsvGrid& grid) {
  return read_pairwise_winning(grid, IndexUnit::automatic);
}

RANKWISE_INLINE std::string describe(const IndexFile<RankAcceptability>& file) {
  return detail::index_matrix::layout_and_unit(file);
}

RANKWISE_INLINE std::string describe(const IndexFile<PairwiseWinning>& file) {
  const Labels& names = file.indices.alternatives;
  Labels pairs;
  for (const auto& [a, b] : file.indices.unknown_pairs)
    pairs.push_back(detail::concat(names[a], " with ", names[b]));
  return detail::index_matrix::layout_and_unit(file) +
         (pairs.empty() ? "" : "; never compared: " + listed(pairs));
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
  PairwiseWinning moved{alternatives,
                        RowMatrix::NullaryExpr(rows.count(), rows.count(),
                                               [&](Index a, Index b) { return wins(rows[a], rows[b]); })};
  List<Index> place(rows.count());
  for (Index a = 0; a < rows.count(); ++a) place[rows[a]] = a;
  for (const auto& [a, b] : wins.unknown_pairs) moved.unknown_pairs.emplace_back(place[a], place[b]);
  return moved;
}

}  // namespace rankwise::io
