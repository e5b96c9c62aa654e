#pragma once

#include <cmath>
#include <filesystem>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/io/analysis_csv.hpp"
#include "rankwise/io/ranking_csv.hpp"
#include "rankwise/io/smaa_output.hpp"
#include "rankwise/io/valuation_output.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Analysis& analysis) {
  const CsvFolder csv{folder};
  const Labels& names = analysis.table.alternatives().labels();
  if (analysis.conflict) {
    Labels texts;
    for (const Statement& statement : analysis.statements) texts.push_back(statement.text);
    Labels columns{"conflict"};
    for (Index k = 1; k <= analysis.repairs.repairs.count(); ++k)
      columns.push_back(detail::concat("repair ", k));
    csv.write("conflict", "statement", texts, columns, [&](Index i, Index c) {
      return std::ranges::binary_search(
                 c == 0 ? analysis.conflict->statements : analysis.repairs.repairs[c - 1].statements, i)
                 ? 1
                 : 0;
    });
  }
  if (analysis.representative) write_csv(csv, "representative", *analysis.representative);
  if (analysis.discriminating) write_csv(csv, "discriminating", *analysis.discriminating);
  if (const auto& robust = analysis.robust; robust && analysis.parts.robust) {
    csv.write("necessary", "alternative", names, names,
              [&](Index a, Index b) { return robust->necessary(a, b) ? 1 : 0; });
    csv.write("possible", "alternative", names, names,
              [&](Index a, Index b) { return robust->possible(a, b) ? 1 : 0; });
  }
  if (const auto& ranks = analysis.extreme_ranks) {
    csv.write("extreme_ranks", "alternative", names, {"best", "worst", "best attained", "worst attained"},
              [&](Index a, Index c) {
                return List<int>{ranks->best[a], ranks->worst[a], ranks->best_attained[a],
                                 ranks->worst_attained[a]}[c];
              });
  }
  if (const auto& ranges = analysis.ranges) {
    csv.write("ranges", "alternative", names,
              {"least value", "greatest value", "max regret", "potentially optimal"}, [&](Index a, Index c) {
                const std::optional<bool> can_win = ranges->potentially_optimal[a];
                return List<double>{ranges->values[a].low, ranges->values[a].high, ranges->max_regret[a],
                                    can_win ? (*can_win ? 1.0 : 0.0) : std::nan("")}[c];
              });
    write_weight_ranges(csv, analysis.table.criterion_names().labels(), ranges->weights);
  }
  if (analysis.smaa && analysis.parts.smaa) write_csv(csv, *analysis.smaa, analysis.top_k);
  if (analysis.ranking) write_csv(csv, analysis.ranking->ranking);
  if (const auto& volume = analysis.volume) {
    csv.write("volume", "prior", {"uniform"}, {"share", "low", "high"}, [&](Index, Index c) {
      return List<double>{volume->share, volume->low, volume->high}[c];
    });
  }
}

}  // namespace rankwise::io
