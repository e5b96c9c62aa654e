#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/models/criterion_reading.hpp"
#include "rankwise/models/geometric.hpp"

namespace rankwise::detail {

/// The least and the greatest reading of a column, which must be positive.
inline Interval positive_readings(const Table& table, Index j, const CriterionReading& reading) {
  const Criterion& criterion = table.criteria()[j];
  if (!criterion.scale.levels.empty()) {
    refuse("the geometric mean needs ratios, but criterion ", quote(criterion.name),
           " has levels; give it positive numbers, or use another model");
  }
  Interval seen{infinity, 0};
  const auto see = [&](double cell) {
    const double number = reading(cell);
    if (number > 0 && number < infinity) seen = {std::min(seen.low, number), std::max(seen.high, number)};
    return number > 0;
  };
  for (Index a = 0; a < table.rows(); ++a) {
    const UncertainValue* cell = table.uncertain(a, j);
    using Family = UncertainValue::Family;
    const bool only_nears_zero =
        cell != nullptr && (cell->family() == Family::lognormal || cell->family() == Family::beta);
    const bool is_positive =
        see(table.values()(a, j)) &&
        (cell == nullptr || only_nears_zero || (see(cell->support().low) && see(cell->support().high)));
    if (is_positive) continue;
    refuse("the geometric mean needs ", criterion.has_rule() ? "scores" : "values", " above 0, but ",
           quote(table.alternatives()[a]), " has ",
           cell != nullptr ? cell->text() : concat(table.values()(a, j)), " on ", quote(criterion.name),
           "; correct the cell, or use another model");
  }
  for (const double point : reading.breakpoints()) see(point);
  return seen;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE FeatureMap<> Geometric::feature_map(const Table& table) const {
  List<detail::CriterionReading> readings;
  List<double> worst;
  // One factor scales all criteria, so that the weights stay the exponents.
  double widest = 0;
  for (Index j = 0; j < table.columns(); ++j) {
    const auto& reading = readings.emplace_back(table, j);
    const auto [low, high] = detail::positive_readings(table, j, reading);
    worst.push_back(std::log(reading.sign() > 0 ? low : high));
    widest = std::max(widest, std::log(high) - std::log(low));
  }
  List<Scale<>> scales;
  for (Index j = 0; j < table.columns(); ++j) {
    scales.emplace_back(
        table.criteria()[j], readings[j].breakpoints(),
        [reading = readings[j], from = worst[j], width = widest > 0 ? widest : 1](double cell) {
          const double number = std::max(reading(cell), std::numeric_limits<double>::min());
          return reading.sign() * (std::log(number) - from) / width;
        });
  }
  return FeatureMap<>{std::move(scales)};
}

}  // namespace rankwise
