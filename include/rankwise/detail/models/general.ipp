#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/detail/config.hpp"
#include "rankwise/models/general.hpp"

namespace rankwise {

RANKWISE_INLINE List<double> General::breakpoints(const Table& table, Index criterion) {
  const Interval range = table.range(criterion);
  List<double> points{range.low, range.high};
  List<double> computed;
  for (Index a = 0; a < table.rows(); ++a) {
    const UncertainValue* cell = table.uncertain(a, criterion);
    if (cell == nullptr) {
      points.push_back(table.values()(a, criterion));
    } else if (cell->family() == UncertainValue::Family::gap) {
      continue;  // It is drawn from the other cells, and ends where the range does.
    } else if (cell->is_redrawn()) {
      computed.push_back(table.values()(a, criterion));
      const auto [least, most] = cell->support();
      points.push_back(std::max(least, range.low));
      points.push_back(std::min(most, range.high));
    } else {
      points.insert(points.end(), cell->numbers().begin(), cell->numbers().end());
    }
  }
  const double width = range.high - range.low;
  if (!computed.empty()) {
    for (Index k = 1; k < parts_under_distributions; ++k)
      computed.push_back(range.low + width * detail::share(k, parts_under_distributions));
  }
  std::ranges::sort(points);
  // A computed point that misses another only by rounding would make a step between two equal values.
  for (const double point : computed) {
    const auto next = std::ranges::lower_bound(points, point - rounding_tolerance * width);
    if (next != points.end() && *next > point + rounding_tolerance * width) points.insert(next, point);
  }
  return points;
}

}  // namespace rankwise
