#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/consistency.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise {

namespace detail {
/// What counts as 0 in difference · θ. It shrinks with the difference, so near twins are still told apart.
inline double zero_for(const Vector& difference) {
  return rounding_tolerance * difference.lpNorm<Eigen::Infinity>() + 1e-14;
}
}  // namespace detail

/// The value functions that agree with all of a problem's statements, proved to exist. It owns the problem.
class CompatibleSet {
 public:
  /// Throws InconsistentStatements, with a minimal conflict, if there is no such function.
  template <class = void>
  explicit CompatibleSet(AdditiveProblem problem, const ConflictOptions& options = {})
      : problem_{std::move(problem)}, polytope_{problem_.parameters()} {
    auto verdict = detail::RowProbe{detail::Region::of_statements(problem_), {}}.check({});
    if (!verdict.point || !is_convex()) {
      if (auto conflict = find_conflict(problem_, options))
        throw InconsistentStatements{std::move(*conflict)};
    }
    if (!verdict.point) {  // On the very edge, the search for a conflict has the last word.
      verdict =
          detail::RowProbe{detail::Region::of_model(problem_), detail::rows_by_statement(problem_)}.check(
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

  const AdditiveProblem& problem() const { return problem_; }
  /// Without rank requirements it is.
  bool is_convex() const { return problem_.rank_rows().empty(); }
  /// The closure of the set, rank requirements aside: strict rows may be tight on its boundary.
  const Polytope& polytope() const { return polytope_; }
  const AffineHull& hull() const { return hull_; }
  /// Whether some of that boundary is not compatible.
  bool is_open() const { return problem_.has_strict_rows() && problem_.options().min_margin == 0; }
  /// The widest margin that all strict rows can share, as a share of each one's scale.
  double margin() const { return margin_; }

  /// One alternative that stands for all those whose value always equals a's.
  Index tie_leader(Index a) const { return leaders_[a]; }

 private:
  /// Values that agree at a few random points of the affine hull agree on all of it.
  void find_ties() {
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

  AdditiveProblem problem_;
  Polytope polytope_;
  AffineHull hull_;
  double margin_ = 0;
  List<Index> leaders_;
};

}  // namespace rankwise
