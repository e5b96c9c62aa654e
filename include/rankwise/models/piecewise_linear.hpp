#pragma once

#include <string_view>

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// Marginal values that are linear between breakpoints, as in UTA. θ is what each segment adds.
struct PiecewiseLinear {
  static constexpr std::string_view name = "piecewise";

  /// Equal segments, for criteria that give no segments or breakpoints of their own. Levels get one per step.
  int segments = 2;

  /// Its features on a table's scales.
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    return FeatureMap<Scalar>::over(table, [&](Index j) { return breakpoints(table, j); });
  }

  /// Where it cuts a criterion's scale, ascending.
  List<double> breakpoints(const Table& table, Index criterion) const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/piecewise_linear.ipp"
#endif
