#pragma once

#include <cmath>
#include <filesystem>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/io/csv_writer.hpp"

namespace rankwise::io {

/// Writes each table of an analysis to its own file in `folder`.
inline void write_csv(const std::filesystem::path& folder, const Analysis& analysis) {
  const CsvFolder csv{folder};
  const Labels& names = analysis.table.alternatives().labels();
  const Labels& criteria = analysis.table.criterion_names().labels();
  const auto by_alternative = [&](std::string_view name, const Labels& columns, const auto& cell) {
    csv.write(name, "alternative", names, columns, cell);
  };
  if (const auto& chosen = analysis.representative) {
    by_alternative("representative", {"rank", "value"},
                   [&](Index a, Index c) { return c == 0 ? chosen->ranking.ranks[a] : chosen->values[a]; });
    by_alternative("contributions", criteria, chosen->contributions);
    csv.write("weights", "criterion", criteria, {"weight"},
              [&](Index j, Index) { return chosen->weights[j]; });
  }
  if (const auto& robust = analysis.robust) {
    by_alternative("necessary", names, [&](Index a, Index b) { return robust->necessary(a, b) ? 1 : 0; });
    by_alternative("possible", names, [&](Index a, Index b) { return robust->possible(a, b) ? 1 : 0; });
  }
  if (const auto& odds = analysis.smaa) {
    Labels ranks;
    for (Index rank = 1; rank <= names.count(); ++rank) ranks.push_back(detail::concat(rank));
    by_alternative("rai", ranks, odds->rank_acceptability);
    by_alternative("pwi", names, odds->pairwise_winning);
    by_alternative("central_weights", criteria, [&](Index a, Index j) {
      return odds->central_weights[a] ? (*odds->central_weights[a])[j] : std::nan("");
    });
    csv.write("mean_weights", "criterion", criteria, {"weight"},
              [&](Index j, Index) { return odds->mean_weights[j]; });
  }
  if (const auto& best = analysis.ranking) {
    by_alternative("ranking", {"rank"}, [&](Index a, Index) { return best->ranking.ranks[a]; });
  }
}

}  // namespace rankwise::io
