#pragma once

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// The weighted sum: each criterion's value rises in a straight line over its range. θ is the weights.
/// Levels are equally spaced, unless they are ordinal: then each step has a parameter of its own.
struct Linear {
  /// Its features on a table's scales.
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    return FeatureMap<Scalar>::over(table, [&](Index j) {
      const auto [low, high] = table.range(j);
      if (table.criteria()[j].scale.ordinal) {
        const List<Index> positions = detail::indices(table.criteria()[j].scale.levels.count());
        return List<double>(positions.begin(), positions.end());
      }
      return List<double>{low, high};
    });
  }
};

}  // namespace rankwise
