#pragma once

#include <filesystem>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

/// The table "ranking": each alternative's rank. The ranking must outlive it.
LabelledTable ranks_table(const Ranking& ranking);

/// That table alone.
Tables tables_of(const DerivedRanking& best);

/// Makes ranking.csv the result in `folder`.
void write_csv(const std::filesystem::path& folder, const DerivedRanking& best);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/ranking_csv.ipp"
#endif
