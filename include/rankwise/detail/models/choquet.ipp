#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/models/coalitions.hpp"
#include "rankwise/models/choquet.hpp"

namespace rankwise {

RANKWISE_INLINE Labels Choquet::extras(const Table& table) {
  limits::require(table.columns(), limits::choquet_criteria, "criteria for the Choquet model");
  return table.columns() > few_criteria ? detail::overlap_names(table.columns()) : Labels{};
}

RANKWISE_INLINE List<double> Choquet::breakpoints(const Table& table, Index criterion) const {
  List<double> points = Linear{straighten}.breakpoints(table, criterion);
  if (points.count() > 2) {
    detail::refuse("criterion ", detail::quote(table.criterion_names()[criterion]),
                   " is ordinal, but the Choquet model compares scores across criteria");
  }
  return points;
}

RANKWISE_INLINE ParameterSpace Choquet::parameter_space(const FeatureMap<>& map) {
  // The extreme capacities are one criterion alone, the lesser of two, and the greater of two.
  auto least = [map](const Vector& coefficients) {
    double found = coefficients.minCoeff();
    map.for_each_interaction([&](Index i, Index j, Index both) {
      found = std::min(found, coefficients[i] + coefficients[j] - coefficients[both]);
    });
    return found;
  };
  const Labels overlaps = detail::overlap_names(map.criteria());
  if (overlaps.empty() || !map.extras().find(overlaps.front())) {
    limits::require(map.criteria(), limits::choquet_volume_criteria, "criteria for the Choquet model");
    return {map, detail::gains_to_coalitions(map), std::move(least)};
  }
  const auto overlap_of = [&](Index both) { return map.extra(overlaps[both - map.criteria()]); };
  List<ParameterSum> least_gains;
  for (Index i = 0; i < map.criteria(); ++i) least_gains.push_back({{i, 1}});
  map.for_each_interaction([&](Index i, Index j, Index both) {
    least_gains[i].push_back({overlap_of(both), -1});
    least_gains[j].push_back({overlap_of(both), -1});
  });
  ParameterSpace space{map, std::move(least_gains), std::move(least)};
  map.for_each_interaction([&](Index /*i*/, Index /*j*/, Index both) {
    space.require({{{both, 1}, {overlap_of(both), 1}}});
  });
  return space;
}

}  // namespace rankwise
