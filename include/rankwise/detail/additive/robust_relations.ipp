#pragma once

#include <utility>

#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/detail/additive/pair_search.hpp"
#include "rankwise/detail/additive/relation_builder.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// Rank requirements leave fewer functions, so they can only add necessary pairs and take possible ones away.
/// As for the convex set, it works up from the worst, and each inherits all that those below it always beat.
inline Stopped narrow_by_rank_requirements(const ValueBounds& bounds, RobustRelations& found,
                                           WorkBudget& budget) {
  const Index n = bounds.count();
  PairSearch search{bounds};
  bool is_settled = true;
  const auto is_ruled_out = [&](Index a, Sense sense, Index b) {
    const std::optional<bool> can_be = search.can_be(a, sense, b, budget);
    is_settled = is_settled && can_be.has_value();
    return !can_be.value_or(true);
  };
  const List<Index> order = descending_order(bounds.view().values_at(bounds.set().interior()));
  BitMatrix always_above{n};
  for (Index k = n - 1; k >= 0 && is_settled; --k) {
    const Index a = order[k];
    for (Index step = 1; step < n && is_settled; ++step) {
      const Index b = order[(k + step) % n];
      if (!always_above(a, b) && (!found.possible(b, a) || is_ruled_out(b, Sense::weak, a))) {
        always_above.set(a, b);
        always_above.merge_row(a, always_above, b);
      }
      if (always_above(a, b)) found.possible.clear(b, a);
      if (always_above(a, b) || (!found.necessary(a, b) && is_ruled_out(b, Sense::strict, a)))
        found.necessary.set(a, b);
    }
    is_settled = is_settled && budget.may_finish(share(n - k, n));
  }
  return is_settled ? Stopped::no : budget.reason();
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE RobustRelations robust_relations(const View& view, const RobustOptions& options) {
  detail::require_pairwise_size(view.count());
  Watch watch{options.control};
  const detail::ValueBounds bounds{view};
  RobustRelations found = detail::RelationBuilder{bounds}.build(watch);
  if (!view.set().is_convex() && found.stopped == Stopped::no) {
    detail::WorkBudget budget{watch, "rank requirements", options.work_limit};
    found.stopped = detail::narrow_by_rank_requirements(bounds, found, budget);
  }
  found.fingerprint = detail::fingerprint_of(view);
  return found;
}

RANKWISE_INLINE RobustRelations robust_relations(const CompatibleSet& set, const RobustOptions& options) {
  const View every_value{set};
  if (!every_value.is_uncertain()) return robust_relations(every_value, options);
  const Watch watch{options.control};
  RobustRelations found = robust_relations(every_value, {watch.remaining(0.5), options.work_limit});
  RobustRelations expected = robust_relations(View::on_average(set), {watch.remaining(), options.work_limit});
  found.on_average = {std::move(expected.necessary), std::move(expected.possible)};
  found.programs_solved += expected.programs_solved;
  if (found.stopped == Stopped::no) found.stopped = expected.stopped;
  return found;
}

}  // namespace rankwise
