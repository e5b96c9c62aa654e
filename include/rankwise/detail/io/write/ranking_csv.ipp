#pragma once

#include <filesystem>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/io/ranking_csv.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_csv(const CsvFolder& csv, const Ranking& ranking) {
  csv.write("ranking", "alternative", ranking.alternatives, {"rank"},
            [&](Index a, Index) { return ranking.ranks[a]; });
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const DerivedRanking& best) {
  write_csv(CsvFolder{folder}, best.ranking);
}

}  // namespace rankwise::io
