#pragma once

#include <cmath>

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// Marginal values that are linear between breakpoints, as in UTA. θ is what each segment adds.
struct PiecewiseLinear {
  /// Equal segments, for criteria that give no segments or breakpoints of their own. Levels get one per step.
  int segments = 2;

  /// Its features on a table's scales.
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    if (segments < 1 || segments > limits::segments) {
      detail::refuse("segments must be from 1 to ", limits::segments, ", not ", segments);
    }
    return FeatureMap<Scalar>::over(table, [&](Index j) {
      const ScaleOptions& scale = table.criteria()[j].scale;
      if (!scale.breakpoints.empty()) return scale.breakpoints;
      const Index count = scale.levels.empty() ? scale.segments.value_or(segments) : scale.levels.count() - 1;
      const auto [low, high] = table.range(j);
      List<double> points;
      for (Index k = 0; k < count; ++k)
        points.push_back(low + (high - low) / static_cast<double>(count) * static_cast<double>(k));
      points.push_back(high);
      return points;
    });
  }
};

}  // namespace rankwise
