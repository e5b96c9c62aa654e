#pragma once

#include <string_view>

#include "rankwise/models/linear.hpp"
#include "rankwise/models/model.hpp"

namespace rankwise {

namespace limits {
inline constexpr Index choquet_criteria = 30;
/// A volume needs k × 2^(k − 1) monotonicity rows for k criteria.
inline constexpr Index choquet_volume_criteria = 12;
}  // namespace limits

/// The 2-additive Choquet integral over linear marginals. Two criteria may reinforce each other (a positive
/// interaction) or make each other redundant (a negative one). A criterion's weight is its Shapley value.
///
/// A capacity is monotone if m(i) + the sum of min(0, m(i, j)) is never negative. With many criteria, θ ends
/// with an extra variable for each pair, which bounds −m(i, j) from above, so that this takes few rows.
struct Choquet {
  static constexpr std::string_view name = "choquet";

  /// As in Linear.
  bool straighten = false;

  /// With up to this many criteria it has no extra variables, but a row for each criterion and coalition.
  static constexpr Index few_criteria = 8;

  /// Its features on a table's scales. Throws for an ordinal criterion of over two levels.
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    return FeatureMap<Scalar>::over(
        table, [&](Index j) { return breakpoints(table, j); }, FeatureMap<Scalar>::Kind::interacting,
        extras(table));
  }

  /// The names of its extra variables. Throws if there are too many criteria.
  static Labels extras(const Table& table);

  /// The ends of a criterion's scale.
  List<double> breakpoints(const Table& table, Index criterion) const;

  /// The monotone capacities: no criterion takes value from any coalition of the others.
  static ParameterSpace parameter_space(const FeatureMap<>& map);
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/choquet.ipp"
#endif
