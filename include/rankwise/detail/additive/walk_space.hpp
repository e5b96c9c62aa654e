#pragma once

#include "rankwise/core/feature_rows.hpp"
#include "rankwise/detail/polytope/target.hpp"

namespace rankwise {
class CompatibleSet;
}

namespace rankwise::detail {

/// How a walk's coordinates x give θ: as origin + Σ x[k] × (column k).
class Lift {
 public:
  Lift() = default;
  Lift(Vector origin, Matrix columns) : origin_{std::move(origin)}, dense_{std::move(columns)} {}
  Lift(Index parameters, List<lp::Terms> columns)
      : origin_{Vector::Zero(parameters)}, sparse_{std::move(columns)} {}
  static Lift identity(Index parameters);

  Index coordinates() const { return dense_.cols() + sparse_.count(); }
  const Vector& origin() const { return origin_; }
  /// Rows on θ, as rows on x. Their values at the origin are left out.
  RowMatrix rows_on_coordinates(const RowMatrix& rows) const;
  RowMatrix rows_on_coordinates(const FeatureRows& rows) const;
  /// The columns themselves.
  RowMatrix matrix() const;
  Vector parameters_at(const Vector& point) const;

 private:
  Vector origin_;
  Matrix dense_;
  List<lp::Terms> sparse_;
};

/// A prior given the statements, in the coordinates that suit it. Rank requirements are not part of it.
struct WalkSpace {
  Target target;
  Lift lift;
};

/// Whether the prior `weights` is uniform on θ, as it is where each criterion has one parameter and no group.
bool weights_prior_is_uniform(const CompatibleSet& set);

/// The prior `uniform`. Under evidence it is a tree where it can be, since sparse moves are cheap to weigh.
WalkSpace uniform_space(const CompatibleSet& set);

/// The prior `weights`, for a model with marginal functions. This is the one place that defines it: the root
/// of the tree splits 1 among its children, each group splits its weight among its own, and each criterion
/// splits its weight into its shape.
WalkSpace weights_space(const CompatibleSet& set);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/walk_space.ipp"
#endif
