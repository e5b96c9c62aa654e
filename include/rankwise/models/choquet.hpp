#pragma once

#include <algorithm>

#include "rankwise/models/linear.hpp"

namespace rankwise {

namespace limits {
/// k criteria need k × 2^(k − 1) monotonicity rows.
inline constexpr Index choquet_criteria = 12;
}  // namespace limits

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
  static List<List<Index>> monotonicity_sums(const FeatureMap<>& map) {
    List<List<Index>> sums;
    for (Index i = 0; i < map.criteria(); ++i) {
      for (Index coalition = 0; coalition < Index{1} << map.criteria(); ++coalition) {
        if (((coalition >> i) & 1) != 0) continue;
        List<Index>& sum = sums.emplace_back(List<Index>{i});
        for (Index j = 0; j < map.criteria(); ++j) {
          if (((coalition >> j) & 1) != 0) sum.push_back(map.interaction(i, j));
        }
      }
    }
    return sums;
  }

  /// The least of coefficients · θ over all capacities. The extreme ones are one criterion alone, the lesser
  /// of two, and the greater of two.
  static double least(const FeatureMap<>& map, const Vector& coefficients) {
    double found = coefficients.minCoeff();
    map.for_each_interaction([&](Index i, Index j, Index both) {
      found = std::min(found, coefficients[i] + coefficients[j] - coefficients[both]);
    });
    return found;
  }
};

}  // namespace rankwise
