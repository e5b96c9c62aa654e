#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/io/ranking_csv.hpp"

namespace rankwise::io {

RANKWISE_INLINE LabelledTable ranks_table(const Ranking& ranking) {
  return {"ranking", "alternative", ranking.alternatives, Labels{"rank"},
          [&](Index a, Index) { return ranking.ranks[a]; }};
}

RANKWISE_INLINE Tables tables_of(const DerivedRanking& best) { return {ranks_table(best.ranking)}; }

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const DerivedRanking& best) {
  write_csv(folder, tables_of(best));
}

}  // namespace rankwise::io
