#pragma once

#include <cmath>
#include <optional>

#include "rankwise/detail/polytope/rounding.hpp"
#include "rankwise/detail/simd.hpp"

// A linear function is positive on a body exactly if it is a positive mix of the distances to the facets.
// Douglas-Rachford reflections between the mixes that equal it and those that are positive reach such a mix
// in some tens of steps. If there is none, they drift towards a point where the function is negative.
namespace rankwise::detail {

/// Looks for a quick proof that a linear function stays above a level on a polytope, or a point where it
/// falls below one. What the reflections suggest is checked in double precision. It may find neither, as when
/// the minimum is at the level, so a program must stand behind it. One for each thread.
class SignSearch {
 public:
  /// `body` must be rounded at its analytic centre, to 1e-6.
  explicit SignSearch(RoundedBody body, SimdWidth width = SimdWidth::widest);

  struct Found {
    double value = 0;   ///< A lower bound above `levels.upper`, or a value below `levels.lower`.
    Vector point = {};  ///< Where that value is taken. Empty for a bound.
  };

  /// At full `effort`, a search that fails has cost about half as much as a program.
  std::optional<Found> search(const Vector& function, lp::Bounds levels, double effort = 1);

 private:
  enum Part { negated, state, mirrored, residual, distances, mix, parts };

  double root_of_facets() const { return std::sqrt(static_cast<double>(facets_)); }

  /// By weak duality. What the mix leaves of the slopes acts over at most twice as many units as there are
  /// facets, which holds around any analytic centre.
  double greatest_fall(Vector slopes, double scale, float least) const;

  Vector on_boundary() const;

  RoundedBody body_;
  Index facets_;
  Index axes_;  // The last is the constant.
  SimdWidth width_;
  Eigen::MatrixXf by_facet_;
  Eigen::MatrixXf by_axis_;
  Eigen::MatrixXf work_;
};

/// Nothing where a search would not pay, or the polytope is too thin to be rounded.
std::optional<SignSearch> sign_search_over(const Polytope& polytope, const AffineHull& hull);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/sign_search.ipp"
#endif
