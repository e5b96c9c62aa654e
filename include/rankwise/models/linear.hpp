#pragma once

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// The weighted sum: each criterion's value rises in a straight line over its range. θ is the weights.
struct Linear {
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    return FeatureMap<Scalar>::over(table, [&](Index j) {
      const auto [low, high] = table.range(j);
      return List<double>{low, high};
    });
  }
};

}  // namespace rankwise
