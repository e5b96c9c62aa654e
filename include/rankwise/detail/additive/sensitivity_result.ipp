#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "rankwise/additive/sensitivity_result.hpp"
#include "rankwise/detail/additive/overtaking.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE const WeightSweep& Sensitivity::of(std::string_view name) const {
  Labels names;
  for (const WeightSweep& sweep : sweeps) names.push_back(sweep.name);
  return sweeps[Names{"criterion or group", std::move(names)}.index_of(name)];
}

RANKWISE_INLINE Vector Sensitivity::values_at(const WeightSweep& sweep, double weight) const {
  if (!(weight >= 0 && weight <= 1)) detail::refuse("a weight must be from 0 to 1, not ", weight);
  if (weight == sweep.weight) return values;
  const bool rises = weight > sweep.weight;
  const double way = (weight - sweep.weight) / ((rises ? 1 : 0) - sweep.weight);
  return (1 - way) * values + way * (rises ? sweep.at_one : sweep.at_zero);
}

RANKWISE_INLINE List<LeadingStretch> Sensitivity::leaders_along(const WeightSweep& sweep) const {
  const Index first = std::ranges::find(alternatives, leader) - alternatives.begin();
  const auto towards = [&](double end) {
    List<LeadingStretch> stretches{{first, sweep.weight, end}};
    const Vector last = values_at(sweep, end);
    while (true) {
      const double here = stretches.back().from;
      const auto next = detail::first_overtaking(values_at(sweep, here), last, stretches.back().alternative);
      if (!next) return stretches;
      stretches.back().to = std::clamp(here + next->at * (end - here), 0.0, 1.0);
      stretches.push_back({next->by, stretches.back().to, end});
    }
  };
  List<LeadingStretch> all = towards(0);
  std::ranges::reverse(all);
  for (LeadingStretch& stretch : all) std::swap(stretch.from, stretch.to);
  const List<LeadingStretch> upwards = towards(1);
  all.back().to = upwards[0].to;
  all.insert(all.end(), upwards.begin() + 1, upwards.end());
  return all;
}

}  // namespace rankwise
