#pragma once

#include "rankwise/io/csv_grid.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise::io {

/// A matrix of indices, and how its file was understood.
template <class Indices>
struct IndexFile {
  Indices indices;
  Layout layout;
  bool in_percent = false;
};

/// A row for each alternative, its name first, and a column for each rank, with its number in the heading.
IndexFile<RankAcceptability> read_rank_acceptability(const CsvGrid& grid);

/// A row and a column for each alternative, in any order: the probability that the row beats the column.
IndexFile<PairwiseWinning> read_pairwise_winning(const CsvGrid& grid);

/// The same PWI with the alternatives in another order, as the linked model needs them.
PairwiseWinning in_order_of(const Labels& alternatives, const PairwiseWinning& wins);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/read/index_matrix_reader.ipp"
#endif
