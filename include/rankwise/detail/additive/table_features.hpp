#pragma once

#include <cmath>
#include <utility>

#include "rankwise/core/feature_rows.hpp"
#include "rankwise/core/limits.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise::detail {

inline FeatureRows::Stretches feature_stretches(const FeatureMap<>& map, const Table& table, Index a) {
  FeatureRows::Stretches row;
  for (Index j = 0; j < map.criteria(); ++j) {
    const Scale<>& scale = map.scales()[j];
    const Index first = map.first_parameter(j);
    const double value = table.values()(a, j);
    const UncertainValue* cell = table.uncertain(a, j);
    const bool has_one_step = cell == nullptr && scale.is_long_staircase();
    const Index climbed = has_one_step ? scale.step_at(value) : 0;
    FeatureRows::append(row, {first, first + climbed, 1});
    for (Index k = climbed; k < (has_one_step ? climbed + 1 : scale.segments()); ++k) {
      const double height = cell != nullptr ? scale.ramp(k, *cell) : scale.ramp(k, value);
      FeatureRows::append(row, {first + k, first + k + 1, height});
    }
  }
  return row;
}

/// The expected features of a table's rows. Throws if one is not finite, or if they are too many.
inline FeatureRows expected_features(const FeatureMap<>& map, const Table& table) {
  constexpr Index small_matrix = 100'000;
  const Index cells = table.rows() * map.parameters();
  const bool is_staircase = map.kind() == FeatureMap<>::Kind::stepwise && !table.has_distributions();
  const auto require_finite = [&](Index a, double sum) {
    if (!std::isfinite(sum))
      refuse("the model gives ", quote(table.alternatives()[a]), " a score that is not finite");
  };
  if (is_staircase && cells > small_matrix) {
    List<FeatureRows::Stretches> rows;
    Index kept = 0;
    for (Index a = 0; a < table.rows(); ++a) {
      for (const auto& stretch : rows.emplace_back(feature_stretches(map, table, a)))
        require_finite(a, stretch.value);
      limits::require(kept += rows.back().count(), limits::matrix_cells / 4, "distinct features");
    }
    return {std::move(rows), map.parameters()};
  }
  limits::require(cells, limits::matrix_cells, "features (alternatives times parameters)");
  RowMatrix features(table.rows(), map.parameters());
  for (Index a = 0; a < table.rows(); ++a) {
    features.row(a) = map.expected(table.values().row(a), [&](Index j) { return table.uncertain(a, j); });
    require_finite(a, features.row(a).sum());
  }
  return FeatureRows{std::move(features)};
}

}  // namespace rankwise::detail
