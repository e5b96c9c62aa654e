#pragma once

#include <string>

#include "rankwise/io/csv_grid.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise::io {

/// What the bare numbers of a matrix are.
enum class IndexUnit {
  /// Probabilities if none is above 1, and percent if most RAI rows or PWI pairs add up to about 100. Any
  /// other
  /// matrix is refused.
  automatic,
  percent,
  /// How often each outcome occurred. Each is divided by the total of its RAI row or PWI pair.
  counts
};

/// A matrix of indices, and how its file was understood.
template <class Indices>
struct [[nodiscard]] IndexFile {
  Indices indices;
  Layout layout;
  bool in_percent = false;
  bool in_counts = false;
};

/// Reads a row for each alternative, its name first, and a column for each rank, with its number in the
/// heading.
///
///     const RankAcceptability ranks = io::read_rank_acceptability(io::read_grid("rai.csv")).indices;
IndexFile<RankAcceptability> read_rank_acceptability(const CsvGrid& grid, IndexUnit unit);
IndexFile<RankAcceptability> read_rank_acceptability(const CsvGrid& grid);

/// Reads a row and a column for each alternative, in any order: the probability that the row beats the
/// column. A pair whose two cells are both empty or dashes, or are both a count of 0, is unknown, which is no
/// tie.
IndexFile<PairwiseWinning> read_pairwise_winning(const CsvGrid& grid, IndexUnit unit);
IndexFile<PairwiseWinning> read_pairwise_winning(const CsvGrid& grid);

/// The layout and the unit in words: "separated by commas, decimal point, header on line 1, in percent".
std::string describe(const IndexFile<RankAcceptability>& file);
/// The same, and the pairs that are unknown.
std::string describe(const IndexFile<PairwiseWinning>& file);

/// The same PWI with the alternatives in another order, as the linked model needs them.
PairwiseWinning in_order_of(const Labels& alternatives, const PairwiseWinning& wins);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/index_matrix_reader.ipp"
#endif
