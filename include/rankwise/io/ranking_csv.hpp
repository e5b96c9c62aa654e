#pragma once

#include <filesystem>

#include "rankwise/io/csv_writer.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

/// Writes ranking.csv in `folder`.
inline void write_csv(const std::filesystem::path& folder, const DerivedRanking& best) {
  CsvFolder{folder}.write("ranking", "alternative", best.ranking.alternatives, {"rank"},
                          [&](Index a, Index) { return best.ranking.ranks[a]; });
}

}  // namespace rankwise::io
