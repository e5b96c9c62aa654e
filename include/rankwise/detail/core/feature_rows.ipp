#pragma once

#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>

#include "rankwise/core/feature_rows.hpp"
#include "rankwise/core/limits.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

struct FeatureRows::OnDemand {
  std::mutex mutex;
  RowMatrix matrix;
};

RANKWISE_INLINE FeatureRows::FeatureRows(RowMatrix matrix)
    : parameters_{matrix.cols()}, matrix_{std::move(matrix)} {}

RANKWISE_INLINE FeatureRows::FeatureRows(List<Stretches> rows, Index parameters)
    : parameters_{parameters}, stretches_{std::move(rows)}, on_demand_{std::make_shared<OnDemand>()} {}

RANKWISE_INLINE void FeatureRows::append(Stretches& row, Stretch next) {
  if (next.value == 0 || next.first == next.end) return;
  if (!row.empty() && row.back().end == next.first && row.back().value == next.value) {
    row.back().end = next.end;
  } else {
    row.push_back(next);
  }
}

RANKWISE_INLINE auto FeatureRows::stretches_of(const Vector& features) -> Stretches {
  Stretches row;
  for (Index k = 0; k < features.size(); ++k) append(row, {k, k + 1, features[k]});
  return row;
}

RANKWISE_INLINE const RowMatrix& FeatureRows::matrix_on_demand() const {
  const std::lock_guard lock{on_demand_->mutex};
  RowMatrix& all = on_demand_->matrix;
  if (all.size() > 0) return all;
  limits::require(rows() * cols(), limits::matrix_cells,
                  "features (alternatives times parameters) for a method that needs all at once");
  all.resize(rows(), cols());
  for (Index a = 0; a < rows(); ++a) all.row(a) = row(a);
  return all;
}

RANKWISE_INLINE Vector FeatureRows::row(Index a) const {
  if (is_matrix()) return matrix_.row(a);
  Vector features = Vector::Zero(parameters_);
  for (const auto& [first, end, value] : stretches_[a])
    std::fill(features.data() + first, features.data() + end, value);
  return features;
}

RANKWISE_INLINE auto FeatureRows::stretches(Index a) const -> Stretches {
  return is_matrix() ? stretches_of(row(a)) : stretches_[a];
}

RANKWISE_INLINE Vector FeatureRows::difference(Index a, Index b) const {
  if (is_matrix()) return matrix_.row(a) - matrix_.row(b);
  return row(a) - row(b);
}

RANKWISE_INLINE Vector FeatureRows::operator*(const Vector& theta) const {
  if (is_matrix()) return matrix_ * theta;
  return times_part(theta, 0);
}

RANKWISE_INLINE Vector FeatureRows::times_part(const Vector& part, Index first) const {
  const Index size = part.size();
  Vector values = Vector::Zero(rows());
  if (is_matrix()) {
    for (Index a = 0; a < rows(); ++a) values[a] = matrix_.row(a).segment(first, size).dot(part);
    return values;
  }
  List<double> before(size + 1, 0);
  std::partial_sum(part.data(), part.data() + size, before.begin() + 1);
  const auto sum_before = [&](Index k) { return before[std::clamp<Index>(k - first, 0, size)]; };
  for (Index a = 0; a < rows(); ++a) {
    for (const Stretch& stretch : stretches_[a])
      values[a] += stretch.value * (sum_before(stretch.end) - sum_before(stretch.first));
  }
  return values;
}

RANKWISE_INLINE Vector FeatureRows::combined(const Vector& factors) const {
  Vector sum = Vector::Zero(parameters_);
  for (Index a = 0; a < rows(); ++a) {
    for (const auto& [first, end, value] : stretches(a)) {
      const double amount = factors[a] * value;
      for (Index k = first; k < end; ++k) sum[k] += amount;
    }
  }
  return sum;
}

RANKWISE_INLINE FeatureRows FeatureRows::picked(const List<Index>& chosen, const RowMatrix& more) const {
  if (is_matrix()) {
    RowMatrix all(chosen.count() + more.rows(), parameters_);
    for (Index k = 0; k < chosen.count(); ++k) all.row(k) = matrix_.row(chosen[k]);
    all.bottomRows(more.rows()) = more;
    return FeatureRows{std::move(all)};
  }
  List<Stretches> all;
  for (const Index a : chosen) all.push_back(stretches_[a]);
  for (Index k = 0; k < more.rows(); ++k) all.push_back(stretches_of(more.row(k)));
  return {std::move(all), parameters_};
}

}  // namespace rankwise
