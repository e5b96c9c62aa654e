#pragma once

#include "rankwise/additive/consistency.hpp"
#include "rankwise/polytope/affine_hull.hpp"

namespace rankwise {

/// The value functions that agree with all of a problem's statements, proved to exist. It owns the problem.
class CompatibleSet {
 public:
  /// Throws InconsistentStatements, with a minimal conflict, if there is no such function.
  explicit CompatibleSet(AdditiveProblem problem, const ConflictOptions& options = {});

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
  void find_ties();

  AdditiveProblem problem_;
  Polytope polytope_;
  AffineHull hull_;
  double margin_ = 0;
  List<Index> leaders_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/compatible_set.ipp"
#endif
