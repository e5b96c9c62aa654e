#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "rankwise/additive/consistency.hpp"
#include "rankwise/additive/problem.hpp"
#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise {

/// The value functions that agree with all of a problem's statements, proved to exist. It is a set of θ: a
/// View says what is to be compared under them.
///
///     const CompatibleSet set{problem};
///     robust_relations(set).necessary("Coda", "Brio");
///
/// It owns the problem, and never changes. Copies share everything, and threads may read one at once.
class CompatibleSet {
 public:
  /// Throws InconsistentStatements, with a minimal conflict, if there is no such function.
  explicit CompatibleSet(AdditiveProblem problem, const ConflictOptions& options = {});

  const AdditiveProblem& problem() const { return state_->problem; }
  /// Without rank requirements it is.
  bool is_convex() const { return problem().rank_rows().empty(); }
  /// The closure of the set, rank requirements aside: strict rows may be tight on its boundary.
  const Polytope& polytope() const { return state_->polytope; }
  /// The dimension of that polytope.
  Index dimension() const { return state_->dimension; }
  /// A θ strictly inside it.
  const Vector& interior() const { return state_->interior; }
  /// The smallest flat that holds it. Its basis is dense, so under a large general model it is built only
  /// when asked for, and refused beyond `limits::parameters`.
  const AffineHull& hull() const;
  /// Whether some of that boundary is not compatible.
  bool is_open() const { return state_->is_open; }
  /// The widest margin that all strict rows can share, as a share of each one's scale.
  double margin() const { return problem().widest_margin().value_or(rounding_tolerance); }

  /// A hash of the table, the model and the statements' rows, which is never 0. Sets that were built alike
  /// have the same. A result keeps it, so that it can be refused when it is used with another set.
  std::uint64_t identity() const { return state_->identity; }

  /// For each row of features, one row that stands for all those whose value always equals its own.
  List<Index> tie_leaders(const FeatureRows& features) const;
  /// The same for the expected features of one of the table's alternatives. It is worked out in advance.
  Index tie_leader(Index a) const { return state_->leaders[a]; }

 private:
  struct State {
    AdditiveProblem problem;
    Polytope polytope;
    bool is_open = false;
    std::uint64_t identity = 0;
    Index dimension = 0;
    Vector interior = {};
    List<Vector> probes = {};  // Random points of the hull.
    bool has_implied_equalities = false;
    mutable std::mutex hull_mutex = {};
    mutable std::optional<AffineHull> hull = {};
    List<Index> leaders = {};
  };

  static void find_hull(State& state);
  static void find_hull_on_runs(State& state);

  std::shared_ptr<const State> state_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/compatible_set.ipp"
#endif
