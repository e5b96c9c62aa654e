#pragma once

#include <utility>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/io/write/additive_tables.hpp"
#include "rankwise/detail/io/write/section.hpp"

namespace rankwise::detail {

/// The quantiles of each rank. In JSON they stand within `smaa`.
inline Section rank_intervals_section(const Analysis& analysis) {
  if (!analysis.smaa || !analysis.parts.smaa || analysis.smaa->samples == 0 || !has_all_ranks(*analysis.smaa))
    return {};
  const Labels& names = analysis.smaa->rank_acceptability.alternatives;
  const RankIntervals ranks = rank_intervals(analysis.smaa->rank_acceptability);
  io::LabelledTable all{"rank_intervals", {"alternative", "low", "median", "high"}};
  for (Index a = 0; a < names.count(); ++a) all.add({names[a], ranks.low[a], ranks.median[a], ranks.high[a]});
  Section section{.title = "Rank intervals", .for_files = {std::move(all)}};
  if (analysis.is_score_sheet || ranks.low == ranks.high) return section;
  io::LabelledTable shown{"", {"Alternative", "5%", "Median", "95%"}};
  for (const Index a : analysis.sampled_order())
    shown.add({names[a], ranks.low[a], ranks.median[a], ranks.high[a]});
  section.sentences = {
      "With a probability of at least 90%, a rank lies from its 5% quantile to its 95% quantile."};
  section.for_people.push_back(std::move(shown));
  return section;
}

}  // namespace rankwise::detail
