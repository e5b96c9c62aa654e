#pragma once

#include <string_view>

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// The weighted sum: each criterion's value rises in a straight line over its range. θ is the weights.
/// Levels are equally spaced, unless they are ordinal: then each step has a parameter of its own.
struct Linear {
  static constexpr std::string_view name = "linear";

  /// Takes only the ends of a criterion that has segments, inner breakpoints or a shape. Without it, such a
  /// criterion is refused, since they would have no effect.
  bool straighten = false;

  /// Its features on a table's scales.
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    return FeatureMap<Scalar>::over(table, [&](Index j) { return breakpoints(table, j); });
  }

  /// Where it cuts a criterion's scale, ascending.
  List<double> breakpoints(const Table& table, Index criterion) const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/linear.ipp"
#endif
