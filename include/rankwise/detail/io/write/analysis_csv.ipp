#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/detail/io/write/analysis_sections.hpp"
#include "rankwise/io/analysis_csv.hpp"
#include "rankwise/io/ranking_csv.hpp"
#include "rankwise/io/smaa_output.hpp"
#include "rankwise/io/valuation_output.hpp"

namespace rankwise::detail {

inline io::LabelledTable conflict_table(const Analysis& analysis) {
  Labels texts;
  for (const Statement& statement : analysis.statements) texts.push_back(statement.text);
  Labels columns{"conflict"};
  for (Index k = 1; k <= analysis.repairs.repairs.count(); ++k) columns.push_back(concat("repair ", k));
  return {"conflict", "statement", texts, columns, [&](Index i, Index c) {
            return std::ranges::binary_search(
                c == 0 ? analysis.conflict->statements : analysis.repairs.repairs[c - 1].statements, i);
          }};
}

inline io::LabelledTable verdict_table(const Labels& names, const Conclusion& verdict) {
  io::LabelledTable rows{"verdict", {"alternative", "leader", "certain", "contender", "hangs on"}};
  for (const std::string& name : names) {
    const auto is_in = [&](const Labels& list) { return std::ranges::find(list, name) != list.end(); };
    rows.add({name, name == verdict.leader, verdict.certain && is_in(verdict.contenders),
              is_in(verdict.contenders), is_in(verdict.hangs_on)});
  }
  return rows;
}

inline io::LabelledTable relation_table(std::string name, const Relation& relation) {
  const Labels& names = relation.alternatives().labels();
  return {std::move(name), "alternative", names, names, [&](Index a, Index b) { return relation(a, b); }};
}

inline io::LabelledTable extreme_ranks_table(const ExtremeRanks& ranks) {
  io::LabelledTable rows{"extreme_ranks",
                         {"alternative", "best", "worst", "best attained", "worst attained"}};
  for (Index a = 0; a < ranks.alternatives.count(); ++a) {
    rows.add({ranks.alternatives[a], ranks.best[a], ranks.worst[a], ranks.best_attained[a],
              ranks.worst_attained[a]});
  }
  return rows;
}

inline io::LabelledTable value_ranges_table(const ValueRanges& ranges) {
  Labels header{"alternative", "least value", "greatest value", "max regret", "potentially optimal"};
  if (ranges.max_regret_on_average) header.emplace_back("max regret on average");
  io::LabelledTable rows{"ranges", header};
  for (Index a = 0; a < ranges.alternatives.count(); ++a) {
    List<io::TableCell> row{ranges.alternatives[a], ranges.values[a].low, ranges.values[a].high,
                            ranges.max_regret[a], ranges.potentially_optimal[a]};
    if (ranges.max_regret_on_average) row.emplace_back((*ranges.max_regret_on_average)[a]);
    rows.add(std::move(row));
  }
  return rows;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE Tables tables_of(const Analysis& analysis) {
  Tables tables;
  if (analysis.conflict) tables.push_back(detail::conflict_table(analysis));
  if (analysis.verdict)
    tables.push_back(detail::verdict_table(analysis.table.alternatives().labels(), *analysis.verdict));
  if (analysis.ranking) tables.push_back(ranks_table(analysis.ranking->ranking));
  if (analysis.scores) append(tables, tables_of(*analysis.scores, "scores"));
  tables.emplace_back("scales", Labels{"criterion", "low", "high", "declared"});
  for (const CriterionRange& scale : analysis.scales)
    tables.back().add({scale.criterion, scale.range.low, scale.range.high, scale.declared});
  if (analysis.representative) append(tables, tables_of(*analysis.representative, "representative"));
  if (analysis.discriminating) append(tables, tables_of(*analysis.discriminating, "discriminating"));
  if (const auto& robust = analysis.robust; robust && analysis.parts.robust) {
    tables.push_back(detail::relation_table("necessary", robust->necessary));
    tables.push_back(detail::relation_table("possible", robust->possible));
    if (robust->on_average) {
      tables.push_back(detail::relation_table("necessary_on_average", robust->on_average->necessary));
      tables.push_back(detail::relation_table("possible_on_average", robust->on_average->possible));
    }
  }
  if (analysis.extreme_ranks) tables.push_back(detail::extreme_ranks_table(*analysis.extreme_ranks));
  if (const auto& ranges = analysis.ranges) {
    tables.push_back(detail::value_ranges_table(*ranges));
    tables.push_back(detail::weight_ranges_table(analysis.table.criterion_names().labels(), ranges->weights));
  }
  if (analysis.smaa && analysis.parts.smaa) append(tables, tables_of(*analysis.smaa, analysis.top_k));
  if (const auto& volume = analysis.volume) {
    tables.emplace_back("volume", Labels{"prior", "share", "low", "high"})
        .add({name_of(volume->prior), volume->share, volume->low, volume->high});
  }
  for (detail::Section& section : detail::sections_of(analysis)) append(tables, std::move(section.for_files));
  return tables;
}

RANKWISE_INLINE Labels table_names(const Parts& parts) {
  Labels names{"conflict", "verdict", "scales"};
  const auto add_if = [&](bool is_wanted, const Labels& more) {
    if (is_wanted) names.insert(names.end(), more.begin(), more.end());
  };
  add_if(true, valuation_table_names("representative"));  // A conflict brings it unasked.
  add_if(parts.scores || parts.smaa || parts.ranking || parts.sensitivity || parts.groups || parts.gaps,
         valuation_table_names("scores"));
  add_if(parts.discriminating, valuation_table_names("discriminating"));
  add_if(parts.robust, {"necessary", "possible", "necessary_on_average", "possible_on_average"});
  add_if(parts.extreme_ranks.value_or(parts.robust), {"extreme_ranks"});
  add_if(parts.ranges, {"ranges", "weight_ranges"});
  add_if(parts.smaa, {"rai", "pwi", "central_weights", "mean_weights", "acceptability", "sampling"});
  add_if(parts.ranking, {"ranking"});
  add_if(parts.volume, {"volume"});
  add_if(true, detail::section_table_names(parts));
  return names;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Analysis& analysis) {
  write_csv(folder, tables_of(analysis));
}

}  // namespace rankwise::io
