#pragma once

#include <algorithm>

#include "rankwise/core/types.hpp"

namespace rankwise::detail {

/// Indices from the greatest value to the least. Equal values keep their order.
inline List<Index> descending_order(const Vector& values) {
  List<Index> order = indices(values.size());
  std::ranges::stable_sort(order, {}, [&](Index a) { return -values[a]; });
  return order;
}

}  // namespace rankwise::detail
