#pragma once

#include <algorithm>
#include <vector>

#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise::oracle {

inline bool dominates(const RowMatrix& costs, Index a, Index b) {
  bool is_better = false;
  for (Index j = 0; j < costs.cols(); ++j) {
    if (costs(a, j) > costs(b, j)) return false;
    is_better = is_better || costs(a, j) < costs(b, j);
  }
  return is_better;
}

/// The rows that no other dominates, by trying every pair.
inline List<Index> quadratic_filter(const RowMatrix& costs) {
  List<Index> rows = detail::indices(costs.rows());
  std::erase_if(rows, [&](Index b) {
    for (Index a = 0; a < costs.rows(); ++a) {
      if (dominates(costs, a, b)) return true;
    }
    return false;
  });
  return rows;
}

/// A row's front is one more than the last of those that dominate it.
inline List<Index> quadratic_fronts(const RowMatrix& costs) {
  List<Index> order = detail::indices(costs.rows());
  std::ranges::sort(order, [&](Index a, Index b) {
    return std::lexicographical_compare(&costs(a, 0), &costs(a, 0) + costs.cols(), &costs(b, 0),
                                        &costs(b, 0) + costs.cols());
  });
  List<Index> fronts(costs.rows(), 1);
  for (Index b = 0; b < order.count(); ++b) {
    for (Index a = 0; a < b; ++a) {
      if (dominates(costs, order[a], order[b]))
        fronts[order[b]] = std::max(fronts[order[b]], fronts[order[a]] + 1);
    }
  }
  return fronts;
}

enum class Cloud { cube, sphere, grid };

/// Uniform in a cube; on a sphere, where none dominates another; or on a coarse grid, with many equal.
inline Matrix random_points(std::uint64_t seed, Index rows, Index columns, Cloud cloud) {
  RandomStream random{seed};
  Matrix points(rows, columns);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < columns; ++j) {
      points(i, j) = cloud == Cloud::cube     ? random.uniform()
                     : cloud == Cloud::sphere ? std::abs(random.normal())
                                              : std::round(random.uniform(-3, 3));
    }
    if (cloud == Cloud::sphere) points.row(i).normalize();
  }
  return points;
}

}  // namespace rankwise::oracle
