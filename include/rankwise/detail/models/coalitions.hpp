#pragma once

#include "rankwise/models/model.hpp"

namespace rankwise::detail {

/// What each criterion adds to each coalition of the others: k × 2^(k − 1) sums for k criteria.
inline List<ParameterSum> gains_to_coalitions(const FeatureMap<>& map) {
  List<ParameterSum> gains;
  for (Index i = 0; i < map.criteria(); ++i) {
    for (Index coalition = 0; coalition < Index{1} << map.criteria(); ++coalition) {
      if (((coalition >> i) & 1) != 0) continue;
      ParameterSum& gain = gains.emplace_back(ParameterSum{{i, 1}});
      for (Index j = 0; j < map.criteria(); ++j) {
        if (((coalition >> j) & 1) != 0) gain.push_back({map.interaction(i, j), 1});
      }
    }
  }
  return gains;
}

/// An extra variable for each pair, in the order of their interactions.
inline Labels overlap_names(Index criteria) {
  Labels names;
  for (Index j = 1; j < criteria; ++j) {
    for (Index i = 0; i < j; ++i) names.push_back(concat("overlap of criteria ", i + 1, " and ", j + 1));
  }
  return names;
}

}  // namespace rankwise::detail
