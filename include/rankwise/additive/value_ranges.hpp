#pragma once

#include <optional>
#include <string>

#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/additive/value_ranges_result.hpp"

namespace rankwise {

/// Value and weight ranges, regret and potential optimality, from the relations of the same set.
ValueRanges value_ranges(const CompatibleSet& set, const RobustRelations& robust,
                         const RobustOptions& options = {});

/// The same, after working out the relations in at most half of the time.
ValueRanges value_ranges(const CompatibleSet& set, const RobustOptions& options = {});

}  // namespace rankwise

namespace rankwise::detail {

/// range_of(coefficients on θ) gives the range of one linear function.
template <class RangeOf>
List<MarginalBand> marginal_bands(const FeatureMap<>& map, const RangeOf& range_of) {
  List<MarginalBand> bands;
  for (Index j = 0; j < map.criteria(); ++j) {
    const Scale<>& scale = map.scales()[j];
    MarginalBand& band =
        bands.emplace_back(MarginalBand{scale.criterion().name, scale.breakpoints(), {Interval{}}});
    for (Index k = 1; k < scale.breakpoints().count(); ++k) {
      Vector coefficients = Vector::Zero(map.parameters());
      for (Index r = 0; r < scale.segments(); ++r)
        coefficients[map.first_parameter(j) + r] = scale.ramp(r, scale.breakpoints()[k]);
      band.values.push_back(range_of(coefficients));
    }
  }
  return bands;
}

}  // namespace rankwise::detail

namespace rankwise {

/// The band within which each criterion's marginal value function lies.
List<MarginalBand> marginal_bands(const CompatibleSet& set, const RobustOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/value_ranges.ipp"
#endif
