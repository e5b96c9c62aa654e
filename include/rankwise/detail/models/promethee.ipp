#pragma once

#include <cmath>
#include <memory>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/models/net_flow.hpp"
#include "rankwise/models/promethee.hpp"

namespace rankwise {

RANKWISE_INLINE void Promethee::validate(const Criterion& criterion) {
  const auto [q, p, s] = criterion.scale.thresholds;
  if (!q && !p && !s) return;
  const auto refuse = [&](const auto&... cause) {
    detail::refuse("criterion ", detail::quote(criterion.name), ": ", cause...);
  };
  if (criterion.scale.ordinal || criterion.has_rule())
    refuse(
        "the thresholds q, p and s need plain differences, so they do not go with 'ordinal' or a scoring "
        "rule");
  if (!std::isfinite(q.value_or(0) + p.value_or(0) + s.value_or(0))) refuse("a threshold is not finite");
  if (s && (q || p)) refuse("s makes the preference function Gaussian, so leave out q and p, or else s");
  if (s && *s <= 0) refuse("the threshold s must be above 0, not ", *s);
  if (q.value_or(0) < 0 || p.value_or(0) < 0) refuse("the thresholds q and p cannot be negative");
  if (q && p && *q > *p)
    refuse("the indifference threshold q = ", *q, " is above the preference threshold p = ", *p,
           "; swap them");
}

RANKWISE_INLINE FeatureMap<> Promethee::feature_map(const Table& table) const {
  if (table.has_distributions()) {
    detail::refuse(
        "under PROMETHEE an uncertain cell moves every row's flow, so such a table gets odds alone; "
        "run rankwise analyze, or call analyze_by_draws()");
  }
  List<Scale<>> scales;
  for (Index j = 0; j < table.columns(); ++j) {
    validate(table.criteria()[j]);
    const auto flow = std::make_shared<const detail::NetFlow>(table, j, table.values().col(j));
    scales.emplace_back(table.criteria()[j], flow->reading().breakpoints(),
                        [flow](double cell) { return (*flow)(cell); });
  }
  return FeatureMap<>{std::move(scales)};
}

}  // namespace rankwise
