#pragma once

#include "rankwise/additive/criterion_range.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/models/value_function.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

// The JSON members of results that stand within several others.
namespace rankwise::detail {

inline void write_scales(JsonWriter& json, const List<CriterionRange>& scales) {
  json.objects("scales", scales, [&](const CriterionRange& scale) {
    json.member("criterion", scale.criterion).member("range", scale.range).member("declared", scale.declared);
  });
}

inline void write_valuation_members(JsonWriter& json, const Valuation& valuation) {
  json.member("weights", valuation.weights).member("values", valuation.values);
  json.member("ranks", valuation.ranking.ranks).member("contributions", valuation.contributions);
}

inline void write_ranking_members(JsonWriter& json, const DerivedRanking& best) {
  const RankingModel& model = best.model;
  json.member("ranks", best.ranking.ranks)
      .member("objective", best.objective)
      .member("optimal", best.optimal);
  json.member("bound", best.bound).member("gap", best.gap()).member("stopped", name_of(best.stopped));
  if (model.objective != RankingObjective::sum) json.member("tie_break", best.tie_break);
  if (model.objective == RankingObjective::product) json.member("zeros", best.zeros);
  if (model.source == RankingSource::rai && model.ties) json.member("chosen_ranks", best.chosen_ranks);
  json.member("model", [&] {
    json.member("indices", name_of(model.source)).member("objective", name_of(model.objective));
    json.member("ties", model.ties);
    if (model.source == RankingSource::linked) json.member("rai_weight", model.rai_weight);
  });
}

}  // namespace rankwise::detail
