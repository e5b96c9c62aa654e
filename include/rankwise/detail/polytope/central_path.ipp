#pragma once

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/core/feature_rows.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/central_path.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// The primal-dual method, on a program in standard form. Its variables are the coordinates, a surplus for
/// each inequality, and the margin above a floor. Its last row adds the coordinates up.
class CentralPath {
 public:
  CentralPath(FeatureRows rows, const List<MarginRow>& given)
      : rows_{std::move(rows)}, given_{given}, limits_{Vector::Ones(rows_.rows())} {
    for (Index i = 0; i < given.count(); ++i) {
      if (!given[i].is_equality) inequalities_.push_back(i);
      const double reach = lp::largest_coefficient(*given[i].terms) + std::abs(given[i].value);
      if (given[i].share > 0) floor_ = std::min(floor_, -1 - reach / given[i].share);
    }
    for (Index i = 0; i < given.count(); ++i) limits_[i] = given[i].value + given[i].share * floor_;
    const Index variables = rows_.cols() + inequalities_.count() + 1;
    x_ = Vector::Constant(variables, 1 / static_cast<double>(rows_.cols()));
    x_[variables - 1] = -floor_;
    z_.resize(variables);
    for (Index k = 0; k < variables; ++k) z_[k] = x_[0] / x_[k];
    y_ = Vector::Zero(rows_.rows());
  }

  /// A Newton step towards the point of the path at `shrink` times the present gap. Returns how much of it
  /// could be taken.
  double step(double shrink) {
    const Index last = x_.size() - 1;
    const double goal = shrink * gap() / static_cast<double>(x_.size());
    Vector unmet = -transposed_times(y_) - z_;
    unmet[last] -= 1;
    Vector scale(x_.size());
    Vector dx(x_.size());
    for (Index k = 0; k <= last; ++k) {
      scale[k] = x_[k] / z_[k];
      dx[k] = goal / z_[k] - x_[k] - scale[k] * unmet[k];
    }
    const Eigen::LLT<Matrix> factor{normal_matrix(scale)};
    if (factor.info() != Eigen::Success) return 0;
    Vector dz = unmet;
    Vector dy = Vector::Zero(y_.size());
    for (int pass = 0; pass < 2; ++pass) {  // The second takes out the rounding of the first.
      const Vector change = factor.solve(Vector{limits_ - times(x_ + dx)});
      const Vector lifted = transposed_times(change);
      dy += change;
      dz -= lifted;
      for (Index k = 0; k <= last; ++k) dx[k] += scale[k] * lifted[k];
    }
    const double primal = safe_length(x_, dx);
    const double dual = safe_length(z_, dz);
    x_ += primal * dx;
    y_ += dual * dy;
    z_ += dual * dz;
    return std::min(primal, dual);
  }

  double gap() const { return x_.dot(z_); }

  /// With a margin of minus infinity, if it breaks a row that takes none.
  CentralPoint point() const {
    CentralPoint found{x_.head(rows_.cols()), infinity};
    found.x /= found.x.sum();
    const Vector reached = rows_ * found.x;
    for (Index i = 0; i < given_.count(); ++i) {
      const MarginRow& row = given_[i];
      const double room = reached[i] - row.value;
      if (row.share > 0) {
        found.margin = std::min(found.margin, room / row.share);
      } else if ((row.is_equality ? -std::abs(room) : room) < -tolerance::tie) {
        found.margin = -infinity;
      }
    }
    return found;
  }

  /// No point has a wider margin, by weak duality.
  double bound() const {
    Vector factors = y_;
    factors[given_.count()] = 0;
    for (const Index i : inequalities_) factors[i] = std::max(factors[i], 0.0);
    double shares = 0;
    double values = 0;
    for (Index i = 0; i < given_.count(); ++i) {
      shares += factors[i] * given_[i].share;
      values += factors[i] * given_[i].value;
    }
    return shares > 0 ? (rows_.combined(factors).maxCoeff() - values) / shares : infinity;
  }

 private:
  static double safe_length(const Vector& from, const Vector& change) {
    constexpr double nearest = 0.95;
    double length = 1;
    for (Index k = 0; k < from.size(); ++k) {
      if (change[k] < 0) length = std::min(length, -nearest * from[k] / change[k]);
    }
    return length;
  }

  Vector times(const Vector& x) const {
    Vector sums = rows_ * Vector{x.head(rows_.cols())};
    for (Index s = 0; s < inequalities_.count(); ++s) {
      const Index i = inequalities_[s];
      sums[i] -= x[rows_.cols() + s] + given_[i].share * x[x.size() - 1];
    }
    return sums;
  }

  Vector transposed_times(const Vector& y) const {
    Vector sums = Vector::Zero(x_.size());
    sums.head(rows_.cols()) = rows_.combined(y);
    for (Index s = 0; s < inequalities_.count(); ++s) {
      const Index i = inequalities_[s];
      sums[rows_.cols() + s] = -y[i];
      sums[sums.size() - 1] -= given_[i].share * y[i];
    }
    return sums;
  }

  Matrix normal_matrix(const Vector& scale) const {
    Matrix normal(rows_.rows(), rows_.rows());
    for (Index i = 0; i < rows_.rows(); ++i) {
      Vector scaled = rows_.row(i);
      for (Index k = 0; k < scaled.size(); ++k) scaled[k] *= scale[k];
      normal.col(i) = rows_ * scaled;
    }
    for (Index s = 0; s < inequalities_.count(); ++s) {
      const Index i = inequalities_[s];
      normal(i, i) += scale[rows_.cols() + s];
      const double of_margin = given_[i].share * scale[scale.size() - 1];
      for (const Index other : inequalities_) normal(other, i) += of_margin * given_[other].share;
    }
    for (Index i = 0; i < normal.rows(); ++i) normal(i, i) *= 1 + tolerance::last_digits;
    return normal;
  }

  FeatureRows rows_;
  const List<MarginRow>& given_;
  Vector limits_;
  List<Index> inequalities_;
  double floor_ = -1;
  Vector x_;
  Vector y_;  // The rows' duals.
  Vector z_;  // The reduced costs.
};

/// The rows and then the sum of the coordinates, if they suit the method.
inline std::optional<FeatureRows> rows_for_central_path(Index coordinates, const List<MarginRow>& rows) {
  constexpr Index fewest_rows = 60;
  constexpr Index most_rows = 3000;
  constexpr Index least_mean_stretch = 8;
  const bool takes_margin = std::ranges::any_of(rows, [](const MarginRow& row) { return row.share > 0; });
  if (rows.count() < fewest_rows || rows.count() > std::min(most_rows, coordinates) || !takes_margin)
    return std::nullopt;
  List<FeatureRows::Stretches> all;
  Index spare_terms = 0;
  for (const MarginRow& row : rows) {
    FeatureRows::Stretches& stretches = all.emplace_back();
    for (const auto& [k, coefficient] : *row.terms) {
      if (!stretches.empty() && k < stretches.back().end) return std::nullopt;
      FeatureRows::append(stretches, {k, k + 1, row.sign * coefficient});
    }
    spare_terms += row.terms->count() - least_mean_stretch * stretches.count();
  }
  if (spare_terms < 0) return std::nullopt;
  all.push_back({{0, coordinates, 1}});
  return FeatureRows{std::move(all), coordinates};
}

RANKWISE_INLINE std::optional<CentralPoint> widest_on_simplex(Index coordinates, const List<MarginRow>& rows,
                                                              Aim aim) {
  constexpr int most_steps = 150;
  constexpr double bold = 0.1;
  constexpr double wary = 0.5;
  std::optional<FeatureRows> stretches = rows_for_central_path(coordinates, rows);
  if (!stretches) return std::nullopt;
  CentralPath path{std::move(*stretches), rows};
  double taken = 0;
  for (int step = 0; step < most_steps; ++step) {
    // The last steps only return to the path, whose end is the centre.
    const bool is_near = path.gap() < rounding_tolerance;
    taken = path.step(is_near ? 1 : taken > 0.5 ? bold : wary);
    CentralPoint found = path.point();
    const double bound = path.bound();
    if (aim == Aim::room && found.margin > 0 && 2 * found.margin >= bound) return found;
    const bool is_over = taken == 0 || (is_near && taken == 1);
    if (is_over && bound - found.margin <= tolerance::optimality) return found;
    if (is_over || !std::isfinite(path.gap())) break;
  }
  return std::nullopt;
}

}  // namespace rankwise::detail
