#pragma once

#include <algorithm>

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// Every monotone marginal function, as in UTA-GMS: there is a breakpoint at each value in the table, at each
/// outcome of a lottery, and at the mean of a distribution.
struct General {
  /// Its features on a table's scales.
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    return FeatureMap<Scalar>::over(
        table,
        [&](Index j) {
          const auto [low, high] = table.range(j);
          List<double> points{low, high};
          for (Index a = 0; a < table.rows(); ++a) {
            const UncertainValue* cell = table.uncertain(a, j);
            if (cell != nullptr && !cell->is_redrawn()) {
              points.insert(points.end(), cell->numbers().begin(), cell->numbers().end());
            } else {
              points.push_back(table.values()(a, j));
            }
          }
          std::ranges::sort(points);
          return points;
        },
        FeatureMap<Scalar>::Kind::stepwise);
  }
};

}  // namespace rankwise
