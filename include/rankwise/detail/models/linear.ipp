#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/models/linear.hpp"

namespace rankwise {

RANKWISE_INLINE List<double> Linear::breakpoints(const Table& table, Index criterion) const {
  const ScaleOptions& scale = table.criteria()[criterion].scale;
  const bool bends =
      scale.segments.value_or(1) > 1 || scale.breakpoints.count() > 2 || scale.shape != Shape::any;
  if (bends && !straighten) {
    detail::refuse(
        "criterion ", detail::quote(table.criterion_names()[criterion]),
        " has segments, breakpoints or a shape, but this model's marginal values are straight; use "
        "PiecewiseLinear, or set the model's 'straighten' to leave them out");
  }
  if (scale.ordinal) {
    const List<Index> positions = detail::indices(scale.levels.count());
    return {positions.begin(), positions.end()};
  }
  const auto [low, high] = table.range(criterion);
  return {low, high};
}

}  // namespace rankwise
