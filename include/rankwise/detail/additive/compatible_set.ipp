#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/detail/additive/claim_rows.hpp"
#include "rankwise/detail/additive/compatible_set.hpp"
#include "rankwise/detail/additive/parameter_runs.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::detail {

class Fingerprint {
 public:
  template <class... Numbers>
  void add(Numbers... numbers) {
    (mix(std::bit_cast<std::uint64_t>(static_cast<double>(numbers))), ...);
  }
  void add_all(const List<double>& numbers) {
    for (const double number : numbers) add(number);
  }
  void add_text(const std::string& text) { mix(std::hash<std::string>{}(text)); }
  std::uint64_t value() const { return state_ | 1U; }

 private:
  void mix(std::uint64_t word) {
    constexpr std::uint64_t odd_multiplier = 0x9E3779B97F4A7C15;
    state_ = std::rotl((state_ ^ word) * odd_multiplier, 29) + 1;
  }

  std::uint64_t state_ = 0;
};

inline std::uint64_t identity_of(const AdditiveProblem& problem, const Polytope& polytope) {
  Fingerprint print;
  for (const std::string& name : problem.table().alternatives().labels()) print.add_text(name);
  for (const auto& [place, cell] : problem.table().uncertain_cells()) {
    print.add(place.first, place.second, static_cast<int>(cell.family()));
    print.add_all(cell.numbers());
  }
  for (const Scale<>& scale : problem.feature_map().scales()) print.add_all(scale.breakpoints());
  // The values at one random θ stand for the features.
  RandomStream random{0};
  Vector theta(problem.parameters());
  for (Index k = 0; k < theta.size(); ++k) theta[k] = random.uniform();
  const Vector values = problem.feature_rows() * theta;
  for (Index a = 0; a < values.size(); ++a) print.add(values[a]);
  for (const auto* rows : {&polytope.inequalities(), &polytope.equalities()}) {
    print.add(rows->count());
    for (const LinearConstraint& row : *rows) print.add(row.slack(theta));
  }
  for (const PreferenceRow& row : problem.rows()) print.add(static_cast<int>(row.sense));
  for (const RankRow& row : problem.rank_rows()) print.add(row.alternative, row.best, row.worst);
  print.add(problem.options().min_margin);
  return print.value();
}

inline AffineHull hull_of_statements(const AdditiveProblem& problem, const Polytope& closure) {
  std::optional<AffineHull> flat = affine_hull(closure);
  if (!flat && problem.rows().empty()) refuse("the model's own rows leave no value function");
  if (!flat) throw SolverError{"the statements are too close to inconsistent to be analysed"};
  return std::move(*flat);
}

inline List<Vector> random_points_of(const AffineHull& hull, RandomStream& random) {
  List<Vector> points(3, hull.interior);
  for (Vector& point : points) {
    for (Index k = 0; k < hull.dimension(); ++k) point += random.uniform(-1, 1) * hull.basis.col(k);
  }
  return points;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE CompatibleSet::CompatibleSet(AdditiveProblem problem, const ConflictOptions& options) {
  // On the very edge, the search for a conflict has the last word.
  if (!problem.widest_margin() || !problem.rank_rows().empty()) {
    if (auto conflict = find_conflict(problem, options)) throw InconsistentStatements{std::move(*conflict)};
  }
  Polytope closure = problem.polytope(problem.options().min_margin);
  const bool has_open_side = problem.has_strict_rows() && problem.options().min_margin == 0;
  const std::uint64_t hash = detail::identity_of(problem, closure);
  const std::shared_ptr<State> state{new State{std::move(problem), std::move(closure), has_open_side, hash}};
  state_ = state;
  if (detail::ParameterRuns::pay_for(state->problem)) {
    find_hull_on_runs(*state);
  } else {
    find_hull(*state);
  }
  state->leaders = tie_leaders(state->problem.feature_rows());
}

RANKWISE_INLINE void CompatibleSet::find_hull(State& state) {
  const AffineHull& flat = state.hull.emplace(detail::hull_of_statements(state.problem, state.polytope));
  RandomStream random{0};
  state.dimension = flat.dimension();
  state.interior = flat.interior;
  state.probes = detail::random_points_of(flat, random);
  state.has_implied_equalities = flat.has_implied_equalities;
}

// The statements bound the runs' sums. Within a run whose sum can be above 0, θ is free.
RANKWISE_INLINE void CompatibleSet::find_hull_on_runs(State& state) {
  const detail::ParameterRuns runs{state.problem};
  if (runs.count() == state.problem.parameters()) return find_hull(state);
  Polytope sums = Polytope::simplex(runs.count());
  for (const PreferenceRow& row : runs.merged(state.problem.rows())) {
    if (row.sense == Sense::equal) {
      sums.add_equal(row.terms, row.value);
    } else {
      const double margin = row.sense == Sense::strict ? state.problem.options().min_margin : 0;
      sums.add_at_least(row.terms, row.value + margin);
    }
  }
  const AffineHull flat = detail::hull_of_statements(state.problem, sums);
  RandomStream random{0};
  state.dimension = flat.dimension();
  state.interior = runs.spread(flat.interior);
  for (const Vector& point : detail::random_points_of(flat, random))
    state.probes.push_back(runs.spread(point));
  state.has_implied_equalities = flat.has_implied_equalities;
  for (Index run = 0; run < runs.count(); ++run) {
    if (flat.interior[run] <= rounding_tolerance) continue;
    state.dimension += runs.size(run) - 1;
    for (Vector& probe : state.probes) {
      for (Index k = runs.first(run) + 1; k < runs.first(run) + runs.size(run); ++k) {
        const double moved = random.uniform(-1, 1);
        probe[k - 1] -= moved;
        probe[k] += moved;
      }
    }
  }
}

RANKWISE_INLINE const AffineHull& CompatibleSet::hull() const {
  const std::lock_guard lock{state_->hull_mutex};
  if (state_->hull) return *state_->hull;
  limits::require(problem().parameters(), limits::parameters,
                  "parameters for a method that needs all at once");
  return state_->hull.emplace(detail::hull_of_statements(problem(), polytope()));
}

// Values that agree at a few random points of the affine hull agree on all of it.
RANKWISE_INLINE List<Index> CompatibleSet::tie_leaders(const FeatureRows& features) const {
  if (features.cols() != problem().parameters())
    detail::refuse("a row has ", features.cols(), " features for ", problem().parameters(), " parameters");
  const List<Vector>& probes = state_->probes;
  std::optional<lp::Solver> solver;
  const auto stays_within = [&](const Vector& difference, lp::Goal goal, double zero) {
    if (!solver) solver.emplace(polytope().program());
    const lp::Result farthest = solver->optimize(goal, lp::terms_of(difference));
    return !farthest.optimal() || std::abs(farthest.objective()) <= zero;
  };
  const auto always_equal = [&](Index a, Index b) {
    const Vector difference = detail::without_noise(features.difference(a, b));
    const double zero = detail::zero_for(difference);
    const auto is_zero_at = [&](const Vector& probe) { return std::abs(difference.dot(probe)) <= zero; };
    if (!std::ranges::all_of(probes, is_zero_at)) return false;
    return !state_->has_implied_equalities || difference.isZero(0) ||
           (stays_within(difference, lp::Goal::minimize, zero) &&
            stays_within(difference, lp::Goal::maximize, zero));
  };
  const Vector values = features * probes[0];
  List<Index> leaders(values.size());
  List<Index> seen;
  for (const Index a : detail::descending_order(values)) {
    leaders[a] = a;
    for (Index k = seen.count() - 1; k >= 0 && values[seen[k]] - values[a] <= 4 * rounding_tolerance; --k) {
      if (always_equal(a, seen[k])) leaders[a] = seen[k];
    }
    if (leaders[a] == a) seen.push_back(a);
  }
  return leaders;
}

}  // namespace rankwise
