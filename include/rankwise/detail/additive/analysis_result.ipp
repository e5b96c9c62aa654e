#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/ranking/acceptability.hpp"

namespace rankwise {

RANKWISE_INLINE Labels Parts::names() {
  return {"representative", "robust", "extreme_ranks", "smaa",   "ranking", "scores", "ranges",
          "discriminating", "volume", "sensitivity",   "groups", "gaps",    "methods"};
}

RANKWISE_INLINE Parts Parts::only(const Labels& wanted) {
  return Parts{.representative = false,
               .robust = false,
               .extreme_ranks = false,
               .smaa = false,
               .ranking = false,
               .scores = false,
               .sensitivity = false,
               .groups = false,
               .gaps = false}
      .with(wanted);
}

RANKWISE_INLINE Parts Parts::with(const Labels& more) const {
  const Names known{"part", names()};
  Labels added;
  for (const std::string& typed : more) added.push_back(known[known.index_of(detail::trim(typed))]);
  const auto is_added = [&](std::string_view name) { return std::ranges::count(added, name) > 0; };
  Parts all = *this;
  all.representative |= is_added("representative");
  all.show_representative |= is_added("representative");
  all.robust |= is_added("robust");
  if (is_added("extreme_ranks")) all.extreme_ranks = true;
  all.smaa |= is_added("smaa");
  all.ranking |= is_added("ranking");
  all.scores |= is_added("scores");
  all.ranges |= is_added("ranges");
  all.discriminating |= is_added("discriminating");
  all.volume |= is_added("volume");
  all.sensitivity |= is_added("sensitivity");
  all.groups |= is_added("groups");
  all.gaps |= is_added("gaps");
  all.methods |= is_added("methods");
  return all;
}

RANKWISE_INLINE List<Index> Analysis::sampled_order() const {
  if (ranking) return ranking->ranking.order();
  return smaa ? detail::descending_order(holistic_acceptability(smaa->rank_acceptability)) : List<Index>{};
}

RANKWISE_INLINE List<Index> Analysis::order() const {
  if (smaa && smaa->samples > 0 && smaa->rank_acceptability.alternatives == table.alternatives().labels())
    return sampled_order();
  if (smaa && scores && smaa->trailing > 0 && smaa->competitors() == table.rows()) {
    List<Index> all;
    List<bool> is_leader(table.rows(), false);
    for (const Index k : sampled_order())
      is_leader[all.emplace_back(table.alternatives().index_of(smaa->rank_acceptability.alternatives[k]))] =
          true;
    std::ranges::copy_if(scores->ranking.order(), std::back_inserter(all),
                         [&](Index a) { return !is_leader[a]; });
    return all;
  }
  if (scores) return scores->ranking.order();
  if (representative) return representative->ranking.order();
  Vector beaten = Vector::Zero(table.rows());
  if (robust) {
    for (Index a = 0; a < beaten.size(); ++a)
      beaten[a] = static_cast<double>(robust->necessary.count_in_row(a));
  }
  return detail::descending_order(beaten);
}

}  // namespace rankwise
