#pragma once

#include "rankwise/models/linear.hpp"

namespace rankwise::limits {

/// k criteria need k × 2^(k − 1) monotonicity rows.
inline constexpr Index choquet_criteria = 12;

}  // namespace rankwise::limits

namespace rankwise {

/// The 2-additive Choquet integral over linear marginals. Two criteria may reinforce each other (a positive
/// interaction) or make each other redundant (a negative one). A criterion's weight is its Shapley value.
struct Choquet {
  /// Its features on a table's scales. Throws for an ordinal criterion of over two levels.
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    limits::require(table.columns(), limits::choquet_criteria, "criteria for the Choquet model");
    for (const Criterion& criterion : table.criteria()) {
      if (criterion.scale.ordinal && criterion.scale.levels.count() > 2) {
        detail::refuse("criterion ", detail::quote(criterion.name),
                       " is ordinal, but the Choquet model compares scores across criteria");
      }
    }
    return FeatureMap<Scalar>{Linear{}.feature_map<Scalar>(table).scales(),
                              FeatureMap<Scalar>::Kind::interacting};
  }

  /// For each criterion and each coalition of the others, the parameters that add up to what it brings to
  /// them. The capacity is monotone if none of those sums is negative.
  static List<List<Index>> monotonicity_sums(const FeatureMap<>& map);

  /// The least of coefficients · θ over all capacities. The extreme ones are one criterion alone, the lesser
  /// of two, and the greater of two.
  static double least(const FeatureMap<>& map, const Vector& coefficients);
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/choquet.ipp"
#endif
