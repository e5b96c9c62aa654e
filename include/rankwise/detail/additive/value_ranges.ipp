#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "rankwise/additive/value_ranges.hpp"
#include "rankwise/detail/additive/first_place_search.hpp"
#include "rankwise/detail/additive/marginal_bands.hpp"
#include "rankwise/detail/additive/minimiser.hpp"
#include "rankwise/detail/additive/vertex_pool.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/parallel.hpp"

namespace rankwise::detail {

/// The least of a linear function over the set or, once the run is stopped, over all that the model allows.
inline double least_or_bound(const AdditiveProblem& problem, const Vector& objective, Minimiser& minimiser,
                             Watch& watch) {
  return watch.stopped() == Stopped::no ? minimiser.minimum(objective, watch).value
                                        : problem.least_in_model(objective);
}

/// Rivals are tried in order of the most that the model lets them lead by, until that cannot raise the
/// regret.
inline double max_regret(const ValueBounds& bounds, Index a, List<Index> rivals, VertexPool& pool,
                         Minimiser& minimiser, Watch& watch) {
  std::erase(rivals, a);
  if (std::ranges::any_of(rivals, [&](Index b) { return !bounds.view().can_be_certain(a, b); }))
    return infinity;
  const CompatibleSet& set = bounds.set();
  Vector ceilings(rivals.count());
  for (Index k = 0; k < rivals.count(); ++k)
    ceilings[k] = -set.problem().least_in_model(bounds.view().least_difference(a, rivals[k]));
  double regret = 0;
  for (const Index k : descending_order(ceilings)) {
    if (ceilings[k] <= regret) break;
    if (!watch.keep_going("regrets", share(a, bounds.count()))) return ceilings[k];
    const Vector difference = bounds.view().least_difference(a, rivals[k]);
    const Index own = ValueBounds::least(a);
    const Index rival = bounds.greatest(rivals[k]);
    const VertexPool::Lowest hint = pool.lowest(own, rival, -std::numeric_limits<float>::infinity());
    const double lead = -pool.minimum(difference, hint, {-infinity, -regret}).value_or(-ceilings[k]);
    if (lead > regret)
      regret = set.is_convex() ? lead : std::max(regret, -minimiser.minimum(difference, watch).value);
  }
  return regret;
}

inline int threads_for_ranges(const Watch& watch, Index alternatives) {
  constexpr double nanoseconds_an_alternative = 5e4;
  return threads_worth_starting(watch.threads(),
                                nanoseconds_an_alternative * static_cast<double>(alternatives));
}

inline Vector max_regrets(const ValueBounds& bounds, const List<Index>& front, Watch& watch) {
  const CompatibleSet& set = bounds.set();
  const Index n = bounds.count();
  const std::optional<SignSearch> search = sign_search_for(set, n);
  double highest = 0;  // That any rival can reach. Once the run is stopped, it gives a bound at no cost.
  for (const Index b : front) {
    const double own = -set.problem().least_in_model(-bounds.rows().row(bounds.greatest(b)));
    highest = std::max(highest, own);
    if (!bounds.view().has_ceiling(b)) highest = infinity;
  }
  Vector regrets(n);
  parallel_for_each_worker(n, threads_for_ranges(watch, n), [&] {
    return [&, minimiser = Minimiser{set.problem()},
            pool = VertexPool{bounds.rows(), set.polytope(), nullptr, search}](Index a) mutable {
      if (watch.keep_going("regrets", share(a, n)) || !bounds.view().has_floor(a)) {
        regrets[a] = max_regret(bounds, a, front, pool, minimiser, watch);
      } else {
        regrets[a] =
            std::max(highest - set.problem().least_in_model(bounds.rows().row(ValueBounds::least(a))), 0.0);
      }
    };
  });
  return regrets;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE ValueRanges value_ranges(const View& view, const RobustRelations& robust,
                                         const RobustOptions& options) {
  detail::require_relations_of(view, robust);
  Watch watch{options.control};
  const AdditiveProblem& problem = view.set().problem();
  const detail::ValueBounds bounds{view};
  const Index n = bounds.count();
  ValueRanges found{.alternatives = bounds.view().labels().labels(),
                    .values = List<Interval>(n),
                    .weights = {},
                    .max_regret = {},
                    .potentially_optimal = List<std::optional<bool>>(n),
                    .criteria = problem.table().criterion_names().labels()};
  detail::Minimiser of_weights{problem};
  for (Index j = 0; j < found.criteria.count(); ++j) {
    watch.keep_going("weights", detail::share(j, found.criteria.count()));
    const Vector weight = problem.weight_map().row(j);
    found.weights.push_back({detail::least_or_bound(problem, weight, of_weights, watch),
                             0 - detail::least_or_bound(problem, -weight, of_weights, watch)});
  }

  const List<Index> front = detail::front_runners(view.set(), robust.necessary);
  detail::parallel_for_each_worker(n, detail::threads_for_ranges(watch, n), [&] {
    return [&, minimiser = detail::Minimiser{problem},
            first_place = detail::FirstPlaceSearch{bounds, robust, front}](Index a) mutable {
      watch.keep_going("ranges", detail::share(a, n));
      const auto least_of = [&](const Vector& objective) {
        return detail::least_or_bound(problem, objective, minimiser, watch);
      };
      const Vector lowest = bounds.rows().row(detail::ValueBounds::least(a));
      const Vector highest = bounds.rows().row(bounds.greatest(a));
      found.values[a] = {view.has_floor(a) ? least_of(lowest) : -infinity,
                         view.has_ceiling(a) ? 0 - least_of(-highest) : infinity};
      Watch own{watch.within("ranges", detail::share(a, n))};
      detail::WorkBudget unlimited{own, "search"};
      found.potentially_optimal[a] = first_place.can_be_first(a, unlimited);
    };
  });
  found.max_regret = detail::max_regrets(bounds, front, watch);
  if (robust.on_average) {
    found.max_regret_on_average =
        detail::max_regrets(detail::ValueBounds{View::on_average(view.set())},
                            detail::front_runners(view.set(), robust.on_average->necessary), watch);
  }
  found.stopped = watch.stopped();
  return found;
}

RANKWISE_INLINE ValueRanges value_ranges(const View& view, const RobustOptions& options) {
  const Watch watch{options.control};
  const RobustRelations robust = robust_relations(view, {watch.remaining(0.5)});
  return value_ranges(view, robust, {watch.remaining()});
}

RANKWISE_INLINE ValueRanges value_ranges(const CompatibleSet& set, const RobustRelations& robust,
                                         const RobustOptions& options) {
  return value_ranges(View{set}, robust, options);
}

RANKWISE_INLINE ValueRanges value_ranges(const CompatibleSet& set, const RobustOptions& options) {
  const Watch watch{options.control};
  const RobustRelations robust = robust_relations(set, {watch.remaining(0.5)});
  return value_ranges(View{set}, robust, {watch.remaining()});
}

RANKWISE_INLINE List<MarginalBand> marginal_bands(const CompatibleSet& set, const RobustOptions& options) {
  Watch watch{options.control};
  detail::Minimiser minimiser{set.problem()};
  Index finished = 0;
  List<MarginalBand> bands =
      detail::marginal_bands(set.problem().feature_map(), [&](const auto& coefficients) {
        if (!watch.keep_going("bands", detail::share(finished, set.problem().parameters())))
          return Interval{0, 1};
        const Interval range = minimiser.range(coefficients(), watch);
        if (watch.stopped() == Stopped::no) ++finished;
        return range;
      });
  for (MarginalBand& band : bands) {
    finished -= band.values.count() - 1;
    if (finished < 0) band.stopped = watch.stopped();
  }
  return bands;
}

}  // namespace rankwise
