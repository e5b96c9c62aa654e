#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>

#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

/// What the compatible functions allow each alternative and each weight to be. Ranges include their ends,
/// even where a strict statement only lets a value come arbitrarily close.
struct ValueRanges {
  Labels alternatives;
  List<Interval> values;
  List<Interval> weights;
  /// The most by which another alternative can be better.
  Vector max_regret;
  /// Whether it is first, perhaps tied, under some compatible function. Absent if the run was stopped before
  /// that.
  List<std::optional<bool>> potentially_optimal;
  /// If the run was stopped, ranges and regrets may be too wide, but never too narrow.
  Stopped stopped = Stopped::no;

  /// The safest choice: the alternative of least maximum regret.
  Index minimax_regret() const {
    return std::min_element(max_regret.begin(), max_regret.end()) - max_regret.begin();
  }
};

namespace detail {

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

}  // namespace detail

/// Value and weight ranges, regret and potential optimality, from the relations of the same set.
template <class = void>
ValueRanges value_ranges(const CompatibleSet& set, const RobustRelations& robust,
                         const RobustOptions& options = {}) {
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

/// The same, after working out the relations in at most half of the time.
template <class = void>
ValueRanges value_ranges(const CompatibleSet& set, const RobustOptions& options = {}) {
  const Watch watch{options.control};
  const RobustRelations robust = robust_relations(set, {watch.remaining(0.5)});
  return value_ranges(set, robust, {watch.remaining()});
}

/// A marginal value function's least and greatest value at each breakpoint, from the worst to the best.
struct MarginalBand {
  std::string criterion;
  List<double> breakpoints;
  List<Interval> values;
};

namespace detail {

/// range_of(coefficients on θ) gives the range of one linear function.
template <class RangeOf>
List<MarginalBand> marginal_bands(const FeatureMap<>& map, const RangeOf& range_of) {
  List<MarginalBand> bands;
  for (Index j = 0; j < map.criteria(); ++j) {
    const Scale<>& scale = map.scales()[j];
    MarginalBand& band =
        bands.emplace_back(MarginalBand{scale.criterion().name, scale.breakpoints(), {Interval{}}});
    for (Index k = 1; k < scale.breakpoints().count(); ++k) {
      Vector coefficients = Vector::Zero(map.parameters());
      for (Index r = 0; r < scale.segments(); ++r)
        coefficients[map.first_parameter(j) + r] = scale.ramp(r, scale.breakpoints()[k]);
      band.values.push_back(range_of(coefficients));
    }
  }
  return bands;
}

}  // namespace detail

/// The band within which each criterion's marginal value function lies.
inline List<MarginalBand> marginal_bands(const CompatibleSet& set, const RobustOptions& options = {}) {
  Watch watch{options.control};
  detail::Minimiser minimiser{set.problem()};
  return detail::marginal_bands(set.problem().feature_map(), [&](const Vector& coefficients) {
    return watch.keep_going("bands", 0) ? minimiser.range(coefficients, watch) : Interval{0, 1};
  });
}

}  // namespace rankwise
