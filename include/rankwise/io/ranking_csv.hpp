#pragma once

#include <filesystem>

#include "rankwise/io/csv_writer.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

/// Writes ranking.csv.
inline void write_csv(const CsvFolder& csv, const Ranking& ranking) {
  csv.write("ranking", "alternative", ranking.alternatives, {"rank"},
            [&](Index a, Index) { return ranking.ranks[a]; });
}

/// Writes ranking.csv.
inline void write_csv(const std::filesystem::path& folder, const DerivedRanking& best) {
  write_csv(CsvFolder{folder}, best.ranking);
}

}  // namespace rankwise::io
