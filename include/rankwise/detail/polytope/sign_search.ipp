#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/redundancy.hpp"
#include "rankwise/detail/polytope/reflection_kernel.hpp"
#include "rankwise/detail/polytope/rounding.hpp"
#include "rankwise/detail/polytope/sign_search.hpp"

namespace rankwise::detail {

RANKWISE_INLINE SignSearch::SignSearch(RoundedBody body, SimdWidth width)
    : body_{std::move(body)},
      facets_{body_.facets.rows()},
      axes_{body_.dimension() + 1},
      width_{width},
      by_facet_{Eigen::MatrixXf::Zero(ReflectionKernel::padded(axes_), ReflectionKernel::padded(facets_))},
      by_axis_(by_facet_.cols(), by_facet_.rows()),
      work_(std::max(by_facet_.rows(), by_facet_.cols()), parts) {
  for (Index i = 0; i < facets_; ++i) {
    for (Index k = 0; k < axes_ - 1; ++k) by_facet_(k, i) = static_cast<float>(-body_.facets(i, k));
    by_facet_(axes_ - 1, i) = static_cast<float>(1 / root_of_facets());
  }
  by_axis_ = by_facet_.transpose();
}

RANKWISE_INLINE std::optional<SignSearch::Found> SignSearch::search(const Vector& function, lp::Bounds levels,
                                                                    double effort) {
  const double at_centre = function.dot(body_.centre);
  Vector slopes(axes_ - 1);
  for (Index k = 0; k < slopes.size(); ++k) slopes[k] = function.dot(body_.axes.col(k));
  const double height = at_centre - levels.upper;
  const double scale = std::abs(height) + slopes.norm();
  if (!(scale > 0)) return std::nullopt;
  work_.setZero();
  for (Index k = 0; k < slopes.size(); ++k) work_(k, negated) = static_cast<float>(-slopes[k] / scale);
  work_(axes_ - 1, negated) = static_cast<float>(-height / scale / root_of_facets());
  const auto column = [&](Part part) { return &work_(0, part); };
  ReflectionKernel kernel{by_facet_.data(),
                          by_axis_.data(),
                          facets_,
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
    if (const float least = work_.col(mix).head(facets_).minCoeff(); least > 0) {
      const double bound = at_centre - greatest_fall(slopes, scale, least);
      if (bound > levels.upper) return Found{bound};
    }
    // The residual's direction from the centre, followed to the first facet.
    const double closing =
        work_(axes_ - 1, residual) / root_of_facets() - work_.col(distances).head(facets_).minCoeff();
    double slope = 0;
    for (Index k = 0; k < slopes.size(); ++k) slope += slopes[k] * work_(k, residual);
    if (!(at_centre + slope / closing < levels.upper)) continue;
    if (levels.lower == -infinity) break;  // There is no such bound, and no point is wanted.
    Vector point = on_boundary();
    if (const double value = function.dot(point); value < levels.lower) return Found{value, std::move(point)};
  }
  return std::nullopt;
}

RANKWISE_INLINE double SignSearch::greatest_fall(Vector slopes, double scale, float least) const {
  Vector multipliers(facets_);
  for (Index i = 0; i < facets_; ++i) multipliers[i] = scale * (work_(i, mix) - least);
  for (Index k = 0; k < slopes.size(); ++k) slopes[k] += body_.facets.col(k).dot(multipliers);
  return multipliers.sum() + 2 * static_cast<double>(facets_) * slopes.norm();
}

RANKWISE_INLINE Vector SignSearch::on_boundary() const {
  Vector rates = Vector::Zero(facets_);
  Vector step = Vector::Zero(body_.centre.size());
  for (Index k = 0; k < axes_ - 1; ++k) {
    rates += double{work_(k, residual)} * body_.facets.col(k);
    step += double{work_(k, residual)} * body_.axes.col(k);
  }
  return body_.centre + step / rates.maxCoeff();
}

RANKWISE_INLINE std::optional<SignSearch> sign_search_over(const Polytope& polytope, const AffineHull& hull) {
  if (hull.dimension() == 0 || hull.dimension() > 100 || hull.has_implied_equalities) return std::nullopt;
  try {
    return SignSearch{
        rounded(polytope, polytope.is_tall() ? without_redundant_sides(polytope, hull) : hull, 1e-6)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace rankwise::detail
