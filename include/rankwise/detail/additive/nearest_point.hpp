#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/core/types.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// Wolfe's method for the point of a polytope nearest to the origin. It
/// keeps a few of the polytope's points, and the mixture of them that is nearest.
class NearestMixture {
 public:
  /// A point of the polytope, and what it stands for, which is mixed along with it.
  struct Corner {
    Vector point;
    Vector payload;
  };

  explicit NearestMixture(Corner first) {
    append(std::move(first));
    shares_[0] = 1;
    nearest_ = corners_[0].point;
  }

  const Vector& nearest() const { return nearest_; }
  Vector payload() const { return mixed(&Corner::payload); }

  /// Takes the point of the polytope that lies lowest along nearest(). False if that brings the mixture no
  /// nearer: it is then the nearest point of the whole polytope.
  bool improve(Corner lowest) {
    const double before = nearest_.squaredNorm();
    if (before - nearest_.dot(lowest.point) <= tolerance::drift * std::sqrt(before)) return false;
    if (!append(std::move(lowest))) return false;
    while (!reach_nearest_in_flat()) drop_empty_corners();
    nearest_ = mixed(&Corner::point);
    return nearest_.squaredNorm() < before;
  }

 private:
  Vector mixed(Vector Corner::*part) const {
    Vector sum = Vector::Zero((corners_[0].*part).size());
    for (Index i = 0; i < corners_.count(); ++i) sum += shares_[i] * (corners_[i].*part);
    return sum;
  }

  /// Solves Rᵀx = right.
  List<double> solve_transposed(List<double> right) const {
    for (Index i = 0; i < right.count(); ++i) {
      for (Index k = 0; k < i; ++k) right[i] -= factor_[i][k] * right[k];
      right[i] /= factor_[i][i];
    }
    return right;
  }

  /// False if it lies in the flat of the others.
  bool append(Corner corner) {
    List<double> products;
    for (const Corner& other : corners_) products.push_back(1 + other.point.dot(corner.point));
    List<double> column = solve_transposed(std::move(products));
    const double whole = 1 + corner.point.squaredNorm();
    double rest = whole;
    for (const double entry : column) rest -= entry * entry;
    if (rest <= tolerance::noise * whole) return false;
    column.push_back(std::sqrt(rest));
    factor_.push_back(std::move(column));
    corners_.push_back(std::move(corner));
    shares_.push_back(0);
    return true;
  }

  /// Moves towards the nearest point of the corners' flat. False if a share falls to 0 on the way.
  bool reach_nearest_in_flat() {
    List<double> goal = solve_transposed(List<double>(corners_.count(), 1));
    double total = 0;
    for (Index i = goal.count() - 1; i >= 0; --i) {
      goal[i] /= factor_[i][i];
      total += goal[i];
      for (Index k = 0; k < i; ++k) goal[k] -= factor_[i][k] * goal[i];
    }
    double step = 1;
    std::optional<Index> emptied;
    for (Index i = 0; i < goal.count(); ++i) {
      goal[i] /= total;
      if (goal[i] >= 0 || shares_[i] / (shares_[i] - goal[i]) > step) continue;
      step = shares_[i] / (shares_[i] - goal[i]);
      emptied = i;
    }
    for (Index i = 0; i < goal.count(); ++i) shares_[i] += step * (goal[i] - shares_[i]);
    if (emptied) shares_[*emptied] = 0;
    return !emptied;
  }

  /// Rotations make the factor triangular again.
  void drop_empty_corners() {
    for (Index gone = corners_.count() - 1; gone >= 0; --gone) {
      if (shares_[gone] > 0) continue;
      corners_.erase(corners_.begin() + gone);
      shares_.erase(shares_.begin() + gone);
      factor_.erase(factor_.begin() + gone);
      for (Index i = gone; i < factor_.count(); ++i) {
        const double length = std::hypot(factor_[i][i], factor_[i][i + 1]);
        const double cosine = factor_[i][i] / length;
        const double sine = factor_[i][i + 1] / length;
        for (Index k = i; k < factor_.count(); ++k) {
          const double upper = factor_[k][i];
          factor_[k][i] = cosine * upper + sine * factor_[k][i + 1];
          factor_[k][i + 1] = cosine * factor_[k][i + 1] - sine * upper;
        }
        factor_[i].pop_back();
      }
    }
  }

  List<Corner> corners_;
  List<double> shares_;
  List<List<double>>
      factor_;  // The columns of a triangular R, where RᵀR holds 1 + each product of two points.
  Vector nearest_;
};

}  // namespace rankwise::detail
