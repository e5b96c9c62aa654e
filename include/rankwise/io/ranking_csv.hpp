#pragma once

#include <filesystem>

#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

/// Writes ranking.csv.
void write_csv(const CsvFolder& csv, const Ranking& ranking);

/// Writes ranking.csv.
void write_csv(const std::filesystem::path& folder, const DerivedRanking& best);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/ranking_csv.ipp"
#endif
