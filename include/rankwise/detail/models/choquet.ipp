#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/models/choquet.hpp"

namespace rankwise {

RANKWISE_INLINE List<double> Choquet::breakpoints(const Table& table, Index criterion) const {
  limits::require(table.columns(), limits::choquet_criteria, "criteria for the Choquet model");
  List<double> points = Linear{straighten}.breakpoints(table, criterion);
  if (points.count() > 2) {
    detail::refuse("criterion ", detail::quote(table.criterion_names()[criterion]),
                   " is ordinal, but the Choquet model compares scores across criteria");
  }
  return points;
}

RANKWISE_INLINE ParameterSpace Choquet::parameter_space(const FeatureMap<>& map) {
  limits::require(map.criteria(), limits::choquet_criteria, "criteria for the Choquet model");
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
  // The extreme capacities are one criterion alone, the lesser of two, and the greater of two.
  auto least = [map](const Vector& coefficients) {
    double found = coefficients.minCoeff();
    map.for_each_interaction([&](Index i, Index j, Index both) {
      found = std::min(found, coefficients[i] + coefficients[j] - coefficients[both]);
    });
    return found;
  };
  return {map, std::move(gains), std::move(least)};
}

}  // namespace rankwise
