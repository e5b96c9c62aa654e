#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/consistency.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/detail/additive/compatible_set.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise {

RANKWISE_INLINE CompatibleSet::CompatibleSet(AdditiveProblem problem, const ConflictOptions& options)
    : problem_{std::move(problem)}, polytope_{problem_.parameters()} {
  auto verdict = detail::RowProbe{detail::Region::of_statements(problem_), {}}.check({});
  if (!verdict.point || !is_convex()) {
    if (auto conflict = find_conflict(problem_, options)) throw InconsistentStatements{std::move(*conflict)};
  }
  if (!verdict.point) {  // On the very edge, the search for a conflict has the last word.
    verdict = detail::RowProbe{detail::Region::of_model(problem_), detail::rows_by_statement(problem_)}.check(
        List<bool>(problem_.statements().count(), true));
  }
  if (verdict.point) problem_.ease_rows_to(std::move(*verdict.point));
  margin_ = std::max(verdict.margin, rounding_tolerance);
  polytope_ = problem_.polytope(problem_.options().min_margin);
  auto hull = affine_hull(polytope_);
  if (!hull) throw SolverError{"the statements are too close to inconsistent to be analysed"};
  hull_ = std::move(*hull);
  find_ties();
}

RANKWISE_INLINE void CompatibleSet::find_ties() {
  RandomStream random{0};
  List<Vector> probes(3, hull_.interior);
  for (Vector& probe : probes) {
    for (Index k = 0; k < hull_.dimension(); ++k) probe += random.uniform(-1, 1) * hull_.basis.col(k);
  }
  std::optional<lp::Solver> solver;
  const auto stays_within = [&](const Vector& difference, lp::Goal goal, double zero) {
    if (!solver) solver.emplace(polytope_.program());
    const lp::Result farthest = solver->optimize(goal, lp::terms_of(difference));
    return !farthest.optimal() || std::abs(farthest.objective()) <= zero;
  };
  const auto always_equal = [&](Index a, Index b) {
    const Vector difference = problem_.difference(a, b);
    const double zero = detail::zero_for(difference);
    const auto is_zero_at = [&](const Vector& probe) { return std::abs(difference.dot(probe)) <= zero; };
    if (!std::ranges::all_of(probes, is_zero_at)) return false;
    return !hull_.has_implied_equalities || difference.isZero(0) ||
           (stays_within(difference, lp::Goal::minimize, zero) &&
            stays_within(difference, lp::Goal::maximize, zero));
  };
  const Vector values = problem_.features() * probes[0];
  leaders_ = List<Index>(values.size());
  List<Index> seen;
  for (const Index a : detail::descending_order(values)) {
    leaders_[a] = a;
    for (Index k = seen.count() - 1; k >= 0 && values[seen[k]] - values[a] <= 4 * rounding_tolerance; --k) {
      if (always_equal(a, seen[k])) leaders_[a] = seen[k];
    }
    if (leaders_[a] == a) seen.push_back(a);
  }
}

}  // namespace rankwise
