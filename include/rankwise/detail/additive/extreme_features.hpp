#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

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
  List<const UncertainValue*> lotteries(table.columns(), nullptr);
  List<std::pair<Index, Interval>> supports;
  bool is_endless = false;
  const auto row_end = table.uncertain_cells().lower_bound({a + 1, 0});
  for (auto entry = table.uncertain_cells().lower_bound({a, 0}); entry != row_end; ++entry) {
    const auto& [place, cell] = *entry;
    if (!cell.is_redrawn()) {
      lotteries[place.second] = &cell;
      continue;
    }
    const Interval support = supports.emplace_back(place.second, cell.support()).second;
    is_endless = is_endless || std::isinf(support.high - support.low);
  }
  // An infinite end is cut off so many widths of the scale beyond it.
  const auto cut_at = [&](double widths) {
    for (auto [j, span] : supports) {
      const Scale<>& scale = map.scales()[j];
      const auto [low, high] = std::minmax(scale.breakpoints().front(), scale.breakpoints().back());
      if (std::isinf(span.low)) span.low = low - widths * (high - low);
      if (std::isinf(span.high)) span.high = high + widths * (high - low);
      const auto [worst, best] = scale.worst_and_best_in(span);
      values[j] = end == CellEnd::worst ? worst : best;
    }
    return map.part_on(map.expected(values, [&](Index j) { return lotteries[j]; }), criteria);
  };
  if (!is_endless) return {cut_at(0), Vector::Zero(map.parameters())};
  // Beyond the row's other scores, its value is linear in the cut. The slope has one sign for every θ, so it
  // is 0 on the whole set if it is so inside it.
  const double beyond = 1 + cut_at(0).lpNorm<Eigen::Infinity>();
  ExtremeFeatures found{cut_at(beyond)};
  found.slope = without_noise((cut_at(2 * beyond) - found.features) / beyond);
  found.is_bound = std::abs(found.slope.dot(set.interior())) <=
                   rounding_tolerance / 2 * found.slope.lpNorm<Eigen::Infinity>();
  return found;
}

}  // namespace rankwise::detail
