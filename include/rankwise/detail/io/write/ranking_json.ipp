#pragma once

#include <ostream>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/ranking_json.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

RANKWISE_INLINE void write_members(JsonWriter& json, const DerivedRanking& best) {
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

RANKWISE_INLINE void write_json(std::ostream& out, const DerivedRanking& best) {
  JsonWriter json{out};
  json.object([&] { write_members(json.member("alternatives", best.ranking.alternatives), best); });
}

}  // namespace rankwise::io
