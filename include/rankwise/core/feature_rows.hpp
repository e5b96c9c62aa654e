#pragma once

#include <memory>

#include "rankwise/core/types.hpp"

namespace rankwise {

/// The features φ of many alternatives, a row each.
///
/// Under the general model a row has a feature for each value in the table, but is only a few stretches of
/// equal ones. Kept as those, it takes memory by the criteria, and not by the length of the table.
class FeatureRows {
 public:
  /// The features from `first` to before `end` are all `value`.
  struct Stretch {
    Index first = 0;
    Index end = 0;
    double value = 0;
  };
  /// In order, and without those that are 0.
  using Stretches = List<Stretch>;

  FeatureRows() = default;
  explicit FeatureRows(RowMatrix matrix);
  FeatureRows(List<Stretches> rows, Index parameters);

  /// Adds a stretch after the others, or lengthens the last by it.
  static void append(Stretches& row, Stretch next);
  static Stretches stretches_of(const Vector& features);

  Index rows() const { return is_matrix() ? matrix_.rows() : stretches_.count(); }
  Index cols() const { return parameters_; }
  /// Whether it is kept as a matrix, so that matrix() costs nothing.
  bool is_matrix() const { return !on_demand_; }
  /// If it is not kept so, it is built at the first call, and refused beyond `limits::matrix_cells`.
  const RowMatrix& matrix() const { return is_matrix() ? matrix_ : matrix_on_demand(); }

  Vector row(Index a) const;
  Stretches stretches(Index a) const;
  /// Row a less row b.
  Vector difference(Index a, Index b) const;
  /// Each row's value under θ.
  Vector operator*(const Vector& theta) const;
  /// The same for a θ that is `part` from the parameter `first` on, and 0 elsewhere.
  Vector times_part(const Vector& part, Index first) const;
  /// The sum of the rows, each times its factor.
  Vector combined(const Vector& factors) const;
  /// Some of the rows, followed by others.
  FeatureRows picked(const List<Index>& chosen, const RowMatrix& more) const;

 private:
  struct OnDemand;
  const RowMatrix& matrix_on_demand() const;

  Index parameters_ = 0;
  RowMatrix matrix_;
  List<Stretches> stretches_;
  std::shared_ptr<OnDemand> on_demand_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/feature_rows.ipp"
#endif
