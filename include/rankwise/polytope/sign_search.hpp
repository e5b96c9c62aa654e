#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/polytope/redundancy.hpp"
#include "rankwise/polytope/reflection_kernel.hpp"
#include "rankwise/polytope/rounding.hpp"

// A linear function is positive on a body exactly if it is a positive mix of the distances to the walls.
// Douglas-Rachford reflections between the mixes that equal it and those that are positive reach such a mix
// in some tens of steps. If there is none, they drift towards a point where the function is negative.
namespace rankwise::detail {

/// Looks for a quick proof that a linear function stays above a level on a polytope, or a point where it
/// falls below one. What the reflections suggest is checked in double precision. It may find neither, as when
/// the minimum is at the level, so a program must stand behind it. One for each thread.
class SignSearch {
 public:
  /// `body` must be rounded at its analytic centre, to 1e-6.
  explicit SignSearch(RoundedBody body, SimdWidth width = SimdWidth::widest)
      : body_{std::move(body)},
        walls_{body_.walls.rows()},
        axes_{body_.dimension() + 1},
        width_{width},
        by_wall_{Eigen::MatrixXf::Zero(ReflectionKernel::padded(axes_), ReflectionKernel::padded(walls_))},
        by_axis_(by_wall_.cols(), by_wall_.rows()),
        work_(std::max(by_wall_.rows(), by_wall_.cols()), parts) {
    for (Index i = 0; i < walls_; ++i) {
      for (Index k = 0; k < axes_ - 1; ++k) by_wall_(k, i) = static_cast<float>(-body_.walls(i, k));
      by_wall_(axes_ - 1, i) = static_cast<float>(1 / root_of_walls());
    }
    by_axis_ = by_wall_.transpose();
  }

  struct Found {
    double value = 0;   ///< A lower bound above `levels.upper`, or a value below `levels.lower`.
    Vector point = {};  ///< Where that value is taken. Empty for a bound.
  };

  /// At full `effort`, a search that fails has cost about half as much as a program.
  std::optional<Found> search(const Vector& function, lp::Bounds levels, double effort = 1) {
    const double at_centre = function.dot(body_.centre);
    Vector slopes(axes_ - 1);
    for (Index k = 0; k < slopes.size(); ++k) slopes[k] = function.dot(body_.axes.col(k));
    const double height = at_centre - levels.upper;
    const double scale = std::abs(height) + slopes.norm();
    if (!(scale > 0)) return std::nullopt;
    work_.setZero();
    for (Index k = 0; k < slopes.size(); ++k) work_(k, negated) = static_cast<float>(-slopes[k] / scale);
    work_(axes_ - 1, negated) = static_cast<float>(-height / scale / root_of_walls());
    const auto column = [&](Part part) { return &work_(0, part); };
    ReflectionKernel kernel{by_wall_.data(),
                            by_axis_.data(),
                            walls_,
                            axes_,
                            column(negated),
                            column(state),
                            column(mirrored),
                            column(residual),
                            column(distances),
                            column(mix),
                            1};
    const auto most_steps = static_cast<Index>(effort * static_cast<double>(256 + 32 * axes_));
    for (Index steps = 0; steps < most_steps; steps += kernel.steps) {
      kernel.steps = 1 + std::min(steps, 2 + steps / 8);
      run_vectorised(width_, kernel);
      if (const float least = work_.col(mix).head(walls_).minCoeff(); least > 0) {
        const double bound = at_centre - greatest_fall(slopes, scale, least);
        if (bound > levels.upper) return Found{bound};
      }
      // The residual's direction from the centre, followed to the first wall.
      const double closing =
          work_(axes_ - 1, residual) / root_of_walls() - work_.col(distances).head(walls_).minCoeff();
      double slope = 0;
      for (Index k = 0; k < slopes.size(); ++k) slope += slopes[k] * work_(k, residual);
      if (!(at_centre + slope / closing < levels.upper)) continue;
      if (levels.lower == -infinity) break;  // There is no such bound, and no point is wanted.
      Vector point = on_boundary();
      if (const double value = function.dot(point); value < levels.lower)
        return Found{value, std::move(point)};
    }
    return std::nullopt;
  }

 private:
  enum Part { negated, state, mirrored, residual, distances, mix, parts };

  double root_of_walls() const { return std::sqrt(static_cast<double>(walls_)); }

  /// By weak duality. What the mix leaves of the slopes acts over at most twice as many units as there are
  /// walls, which holds around any analytic centre.
  double greatest_fall(Vector slopes, double scale, float least) const {
    Vector multipliers(walls_);
    for (Index i = 0; i < walls_; ++i) multipliers[i] = scale * (work_(i, mix) - least);
    for (Index k = 0; k < slopes.size(); ++k) slopes[k] += body_.walls.col(k).dot(multipliers);
    return multipliers.sum() + 2 * static_cast<double>(walls_) * slopes.norm();
  }

  Vector on_boundary() const {
    Vector rates = Vector::Zero(walls_);
    Vector step = Vector::Zero(body_.centre.size());
    for (Index k = 0; k < axes_ - 1; ++k) {
      rates += double{work_(k, residual)} * body_.walls.col(k);
      step += double{work_(k, residual)} * body_.axes.col(k);
    }
    return body_.centre + step / rates.maxCoeff();
  }

  RoundedBody body_;
  Index walls_;
  Index axes_;  // The last is the constant.
  SimdWidth width_;
  Eigen::MatrixXf by_wall_;
  Eigen::MatrixXf by_axis_;
  Eigen::MatrixXf work_;
};

/// Nothing where a search would not pay, or the polytope is too thin to be rounded.
template <class = void>
std::optional<SignSearch> sign_search_over(const Polytope& polytope, const AffineHull& hull) {
  if (hull.dimension() == 0 || hull.dimension() > 100 || hull.has_implied_equalities) return std::nullopt;
  try {
    return SignSearch{
        rounded(polytope, polytope.is_tall() ? without_redundant_sides(polytope, hull) : hull, 1e-6)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace rankwise::detail
