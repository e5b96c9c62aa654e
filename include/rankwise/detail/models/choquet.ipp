#pragma once

#include <algorithm>

#include "rankwise/detail/config.hpp"
#include "rankwise/models/choquet.hpp"
#include "rankwise/models/linear.hpp"

namespace rankwise {

RANKWISE_INLINE List<List<Index>> Choquet::monotonicity_sums(const FeatureMap<>& map) {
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

RANKWISE_INLINE double Choquet::least(const FeatureMap<>& map, const Vector& coefficients) {
  double found = coefficients.minCoeff();
  map.for_each_interaction([&](Index i, Index j, Index both) {
    found = std::min(found, coefficients[i] + coefficients[j] - coefficients[both]);
  });
  return found;
}

}  // namespace rankwise
