#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/additive/value_ranges.hpp"
#include "rankwise/detail/additive/cell_search.hpp"
#include "rankwise/detail/additive/robust_relations.hpp"
#include "rankwise/detail/additive/vertex_pool.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"

namespace rankwise {}  // namespace rankwise

namespace rankwise::detail {

/// Those that no other is necessarily as good as, and one of each necessarily tied group. One of them is
/// always first.
inline List<Index> contenders_in(const Relation& necessary) {
  List<Index> contenders = indices(necessary.size());
  std::erase_if(contenders, [&](Index a) {
    for (Index b = 0; b < necessary.size(); ++b) {
      if (necessary(b, a) && (!necessary(a, b) || b < a)) return true;
    }
    return false;
  });
  return contenders;
}

/// Rivals are tried in order of the most that the model lets them lead by, until that cannot raise the
/// regret.
inline double max_regret(const CompatibleSet& set, Index a, const List<Index>& rivals, VertexPool& pool,
                         Minimiser& minimiser, Watch& watch) {
  const AdditiveProblem& problem = set.problem();
  Vector ceilings(rivals.count());
  for (Index k = 0; k < rivals.count(); ++k)
    ceilings[k] = -problem.least_in_model(problem.difference(a, rivals[k]));
  double regret = 0;
  for (const Index k : descending_order(ceilings)) {
    if (ceilings[k] <= regret) break;
    if (watch.stopped() != Stopped::no) return ceilings[k];
    const Vector difference = problem.difference(a, rivals[k]);
    const double lead = -pool.minimum(a, rivals[k], difference,
                                      pool.lowest(a, rivals[k], -std::numeric_limits<float>::infinity()),
                                      {-infinity, -regret})
                             .value_or(-ceilings[k]);
    if (lead > regret)
      regret = set.is_convex() ? lead : std::max(regret, -minimiser.minimum(difference, watch).value);
  }
  return regret;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE ValueRanges value_ranges(const CompatibleSet& set, const RobustRelations& robust,
                                         const RobustOptions& options) {
  const AdditiveProblem& problem = set.problem();
  const Index n = problem.alternatives();
  detail::require_same_table(problem, robust);
  Watch watch{options.control};
  ValueRanges found{problem.table().alternatives().labels(),
                    List<Interval>(n),
                    {},
                    Vector(n),
                    List<std::optional<bool>>(n)};
  const auto range_of = [&](detail::Minimiser& minimiser, const Vector& objective) {
    if (watch.stopped() == Stopped::no) return minimiser.range(objective, watch);
    return Interval{problem.least_in_model(objective), -problem.least_in_model(-objective)};
  };
  detail::Minimiser first{problem};
  for (Index j = 0; j < problem.table().columns(); ++j)
    found.weights.push_back(range_of(first, problem.weight_map().row(j)));

  // A fixed margin makes "necessary" too generous to rule rivals out.
  const List<Index> rivals =
      problem.options().min_margin > 0 ? detail::indices(n) : detail::contenders_in(robust.necessary);
  const detail::CellSearch cells{problem};
  const auto search = detail::sign_search_for(set);
  detail::parallel_for_each_worker(
      n, detail::threads_worth_starting(watch.threads(), 5e4 * static_cast<double>(n)), [&] {
        return [&, minimiser = detail::Minimiser{problem},
                pool = detail::VertexPool{problem.features(), set.polytope(), nullptr, search}](
                   Index a) mutable {
          const bool going = watch.keep_going("ranges", detail::share(a, n));
          found.values[a] = range_of(minimiser, problem.features().row(a));
          found.max_regret[a] = detail::max_regret(set, a, rivals, pool, minimiser, watch);
          if (robust.possible.count_in_row(a) < n) {
            found.potentially_optimal[a] = false;
          } else if (going) {
            detail::Rows on_top;
            for (const Index b : rivals) on_top.push_back(problem.comparison(a, Sense::weak, b));
            if (const auto [cell, proved] = cells.find(on_top, watch); proved)
              found.potentially_optimal[a] = cell.has_value();
          }
        };
      });
  found.stopped = watch.stopped();
  return found;
}

RANKWISE_INLINE ValueRanges value_ranges(const CompatibleSet& set, const RobustOptions& options) {
  const Watch watch{options.control};
  const RobustRelations robust = robust_relations(set, {watch.remaining(0.5)});
  return value_ranges(set, robust, {watch.remaining()});
}

RANKWISE_INLINE List<MarginalBand> marginal_bands(const CompatibleSet& set, const RobustOptions& options) {
  Watch watch{options.control};
  detail::Minimiser minimiser{set.problem()};
  return detail::marginal_bands(set.problem().feature_map(), [&](const Vector& coefficients) {
    return watch.keep_going("bands", 0) ? minimiser.range(coefficients, watch) : Interval{0, 1};
  });
}

}  // namespace rankwise
