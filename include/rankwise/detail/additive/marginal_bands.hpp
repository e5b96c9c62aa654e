#pragma once

#include "rankwise/additive/value_ranges_result.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise::detail {

/// range_of(coefficients) gives the range of one linear function of θ. It calls coefficients() only if it
/// needs them, as under the general model there are as many of them as there are calls.
template <class RangeOf>
List<MarginalBand> marginal_bands(const FeatureMap<>& map, const RangeOf& range_of) {
  List<MarginalBand> bands;
  for (Index j = 0; j < map.criteria(); ++j) {
    const Scale<>& scale = map.scales()[j];
    MarginalBand& band = bands.emplace_back(MarginalBand{scale.criterion().name, scale.breakpoints(), {}});
    if (!scale.has_curve()) band.values.emplace_back();  // Only a curve can start above 0.
    for (Index k = band.values.count(); k < scale.breakpoints().count(); ++k) {
      band.values.push_back(range_of([&] {
        Vector coefficients = Vector::Zero(map.parameters());
        for (Index r = 0; r < scale.segments(); ++r)
          coefficients[map.first_parameter(j) + r] = scale.ramp(r, scale.breakpoints()[k]);
        return coefficients;
      }));
    }
  }
  return bands;
}

}  // namespace rankwise::detail
