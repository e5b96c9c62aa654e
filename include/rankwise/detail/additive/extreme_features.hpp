#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/additive/claim_rows.hpp"

namespace rankwise::detail {

enum class CellEnd { worst, best };

struct ExtremeFeatures {
  Vector features;
  Vector slope = {};     ///< How they go on, where a distribution has no end.
  bool is_bound = true;  ///< Or the value goes on without limit under some compatible function.
};

/// The features, on some criteria, of a row of the table with each of its distributions at one end. `values`
/// are its other cells.
inline ExtremeFeatures extreme_features(const CompatibleSet& set, Index a, Vector values, CellEnd end,
                                        const List<Index>& criteria) {
  const Table& table = set.problem().table();
  const FeatureMap<>& map = set.problem().feature_map();
  const auto lottery = [&](Index j) {
    const UncertainValue* cell = table.uncertain(a, j);
    return cell != nullptr && !cell->is_redrawn() ? cell : nullptr;
  };
  // An infinite end is cut off so many widths of the scale beyond it.
  const auto cut_at = [&](double widths) {
    for (Index j = 0; j < table.columns(); ++j) {
      const UncertainValue* cell = table.uncertain(a, j);
      if (cell == nullptr || !cell->is_redrawn()) continue;
      const Scale<>& scale = map.scales()[j];
      const auto [low, high] = std::minmax(scale.breakpoints().front(), scale.breakpoints().back());
      Interval span = cell->support();
      if (std::isinf(span.low)) span.low = low - widths * (high - low);
      if (std::isinf(span.high)) span.high = high + widths * (high - low);
      const auto [worst, best] = scale.worst_and_best_in(span);
      values[j] = end == CellEnd::worst ? worst : best;
    }
    return map.part_on(map.expected(values, lottery), criteria);
  };
  if (table.uncertain_cells().empty())
    return {map.part_on(map(values), criteria), Vector::Zero(map.parameters())};
  // Beyond the row's other scores, its value is linear in the cut. The slope has one sign for every θ, so it
  // is 0 on the whole set if it is so inside it.
  const double beyond = 1 + cut_at(0).lpNorm<Eigen::Infinity>();
  ExtremeFeatures found{cut_at(beyond)};
  found.slope = without_noise((cut_at(2 * beyond) - found.features) / beyond);
  found.is_bound = std::abs(found.slope.dot(set.hull().interior)) <=
                   rounding_tolerance / 2 * found.slope.lpNorm<Eigen::Infinity>();
  return found;
}

}  // namespace rankwise::detail
