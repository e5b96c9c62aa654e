#pragma once

#include <string_view>

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// The weighted geometric mean, or weighted product: each value is raised to its criterion's weight, or to
/// minus that weight where less is better. A weight is thus the worth of a given ratio, whatever the range.
///
/// U is the logarithm of that product, moved and scaled to lie from 0 to 1. A criterion with a scoring rule
/// enters by its score.
struct Geometric {
  static constexpr std::string_view name = "geometric";

  /// Throws, naming the cell, if a value is or can be 0 or less, and for a criterion of levels.
  FeatureMap<> feature_map(const Table& table) const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/geometric.ipp"
#endif
