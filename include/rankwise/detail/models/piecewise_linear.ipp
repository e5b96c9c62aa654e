#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/models/piecewise_linear.hpp"

namespace rankwise {

RANKWISE_INLINE List<double> PiecewiseLinear::breakpoints(const Table& table, Index criterion) const {
  if (segments < 1 || segments > limits::segments)
    detail::refuse("segments must be from 1 to ", limits::segments, ", not ", segments);
  const ScaleOptions& scale = table.criteria()[criterion].scale;
  if (!scale.breakpoints.empty()) return scale.breakpoints;
  const Index count = scale.levels.empty() ? scale.segments.value_or(segments) : scale.levels.count() - 1;
  const auto [low, high] = table.range(criterion);
  List<double> points;
  for (Index k = 0; k < count; ++k)
    points.push_back(low + (high - low) / static_cast<double>(count) * static_cast<double>(k));
  points.push_back(high);
  return points;
}

}  // namespace rankwise
