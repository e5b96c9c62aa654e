#pragma once

#include <utility>

#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/detail/additive/pair_search.hpp"
#include "rankwise/detail/additive/relation_builder.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// Rank requirements leave fewer functions, so they can only add necessary pairs and take possible ones away.
inline void narrow_by_rank_requirements(const ValueBounds& bounds, RobustRelations& found, Watch& watch) {
  const Index n = bounds.count();
  PairSearch search{bounds};
  const auto is_ruled_out = [&](Index a, Sense sense, Index b) {
    return !search.can_be(a, sense, b, watch).value_or(true);
  };
  for (Index a = 0; a < n; ++a) {
    for (Index b = 0; b < n; ++b) {
      if (a == b) continue;
      if (!watch.keep_going("rank requirements", share(a, n))) return;
      if (!found.necessary(a, b) && is_ruled_out(b, Sense::strict, a)) found.necessary.set(a, b);
      if (found.possible(a, b) && is_ruled_out(a, Sense::weak, b)) found.possible.clear(a, b);
    }
  }
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE RobustRelations robust_relations(const View& view, const RobustOptions& options) {
  detail::require_pairwise_size(view.count());
  Watch watch{options.control};
  const detail::ValueBounds bounds{view};
  RobustRelations found = detail::RelationBuilder{bounds}.build(watch);
  if (!view.set().is_convex()) detail::narrow_by_rank_requirements(bounds, found, watch);
  found.stopped = watch.stopped();
  found.fingerprint = detail::fingerprint_of(view);
  return found;
}

RANKWISE_INLINE RobustRelations robust_relations(const CompatibleSet& set, const RobustOptions& options) {
  const View every_value{set};
  if (!every_value.is_uncertain()) return robust_relations(every_value, options);
  const Watch watch{options.control};
  RobustRelations found = robust_relations(every_value, {watch.remaining(0.5)});
  RobustRelations expected = robust_relations(View::on_average(set), {watch.remaining()});
  found.on_average = {std::move(expected.necessary), std::move(expected.possible)};
  found.programs_solved += expected.programs_solved;
  if (found.stopped == Stopped::no) found.stopped = expected.stopped;
  return found;
}

}  // namespace rankwise
