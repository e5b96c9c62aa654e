#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "rankwise/detail/additive/class_search.hpp"
#include "rankwise/detail/additive/extreme_features.hpp"

namespace rankwise::detail {

/// The value nearest to `own`, on the way to the scale's best value, for which suffices(value) holds.
template <class Suffices>
std::optional<double> least_lift(const Scale<>& scale, double own, const Suffices& suffices) {
  constexpr int halvings = 44;
  const auto [low, high] = std::minmax(scale.breakpoints().front(), scale.breakpoints().back());
  double enough = scale.worst_and_best_in({low, high}).second;
  if (!suffices(enough)) return std::nullopt;
  if (suffices(own)) return own;
  for (Index level = 0; level < scale.criterion().scale.levels.count(); ++level) {
    if (suffices(static_cast<double>(level))) return static_cast<double>(level);
  }
  for (int halving = 0; halving < halvings; ++halving) {
    const double middle = std::midpoint(own, enough);
    (suffices(middle) ? enough : own) = middle;
  }
  for (const double point : scale.breakpoints()) {
    if (std::abs(point - enough) <= tolerance::clear_gap * (high - low) && suffices(point)) return point;
  }
  return enough;
}

/// What the mean function says of a row.
inline ClassExplanation explain_by_mean(const SortingProblem& problem, const ClassOdds& odds, Index a,
                                        bool can_lift) {
  const Table& table = problem.table();
  const FeatureMap<>& map = odds.mean.function().feature_map();
  const Vector& theta = odds.mean.function().parameters();
  const auto features_at = [&](const Vector& cells) {
    return map.expected(cells, [&](Index j) { return table.uncertain(a, j); });
  };
  const Vector features = features_at(table.values().row(a));
  ClassExplanation found{a, features.dot(theta), List<CriterionLift>(table.columns())};
  const Index target = 1 + std::max(odds.assigned[a], odds.mean.class_at(found.value));
  if (can_lift && target < problem.classes().count()) found.target = target;
  for (Index j = 0; j < table.columns(); ++j) {
    found.criteria[j].contribution = map.part_of(features, j).dot(theta);
    if (!found.target || table.uncertain(a, j) != nullptr) continue;
    Vector cells = table.values().row(a);
    found.criteria[j].likely = least_lift(map.scales()[j], cells[j], [&](double value) {
      cells[j] = value;
      return features_at(cells).dot(theta) >= odds.mean.thresholds()[target - 1];
    });
  }
  return found;
}

/// Adds the statements that bound a row's classes.
inline void add_class_reasons(const ClassRegion& classes, const ClassBounds& bounds,
                              const PossibleClasses& exact, ClassExplanation& found, Watch& watch) {
  const Index a = found.alternative;
  const Statements& said = classes.sorting().statements();
  const auto obstacle_to = [&](Index worst, Index best) -> std::optional<StatementSet> {
    if (worst > best) return std::nullopt;
    Region region = classes.of_model();
    for (PreferenceRow& row : classes.within(bounds.least.row(a), bounds.greatest.row(a), worst, best))
      region.rows.push_back(std::move(row));
    auto members = minimal_obstacle(classes.problem(), region, classes.bundles(said.count()), watch);
    if (!members) return std::nullopt;
    return StatementSet{std::move(*members), said};
  };
  found.not_worse = obstacle_to(0, exact.worst(a) - 1);
  found.not_better = obstacle_to(exact.best(a) + 1, classes.classes() - 1);
}

/// Adds the values from which a row like this one is surely in the target class or above. Rank requirements
/// are left out, so under them a smaller change may do.
inline void add_sure_lifts(const ClassRegion& classes, ClassExplanation& found, Watch& watch) {
  if (!found.target) return;
  const AdditiveProblem& problem = classes.problem();
  const Table& table = problem.table();
  const CompatibleSet set{problem};
  const Index a = found.alternative;
  const bool is_free = classes.sorting().is_free_between_breakpoints();
  lp::Solver solver{classes.with_all_examples().closure()};
  for (Index j = 0; j < table.columns() && watch.keep_going("improvements", share(j, table.columns())); ++j) {
    if (table.uncertain(a, j) != nullptr) continue;
    Vector cells = table.values().row(a);
    found.criteria[j].sure = least_lift(problem.feature_map().scales()[j], cells[j], [&](double value) {
      cells[j] = value;
      ExtremeFeatures least = extreme_features(set, a, cells, CellEnd::worst, indices(table.columns()));
      if (!least.is_bound) return false;
      if (is_free) round_to_breakpoints(problem.feature_map(), least.features.data(), false);
      const lp::Terms lead = classes.reaches(least.features, *found.target).terms;
      return solver.optimize(lp::Goal::minimize, lead, {.known_feasible = true})
                 .expect_optimal("the least lead over a threshold")
                 .objective() >= -tolerance::tie;
    });
  }
}

}  // namespace rankwise::detail
