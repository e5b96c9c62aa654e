#pragma once

#include <optional>
#include <string>

#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

/// What the compatible functions allow each alternative and each weight to be. Ranges include their ends,
/// even where a strict statement only lets a value come arbitrarily close.
struct ValueRanges {
  Labels alternatives;
  List<Interval> values;
  List<Interval> weights;
  /// The most by which another alternative can be better.
  Vector max_regret;
  /// Whether it is first, perhaps tied, under some compatible function. Absent if the run was stopped before
  /// that.
  List<std::optional<bool>> potentially_optimal;
  /// If the run was stopped, ranges and regrets may be too wide, but never too narrow.
  Stopped stopped = Stopped::no;

  /// The safest choice: the alternative of least maximum regret.
  Index minimax_regret() const;
};

/// Value and weight ranges, regret and potential optimality, from the relations of the same set.
ValueRanges value_ranges(const CompatibleSet& set, const RobustRelations& robust,
                         const RobustOptions& options = {});

/// The same, after working out the relations in at most half of the time.
ValueRanges value_ranges(const CompatibleSet& set, const RobustOptions& options = {});

/// A marginal value function's least and greatest value at each breakpoint, from the worst to the best.
struct MarginalBand {
  std::string criterion;
  List<double> breakpoints;
  List<Interval> values;
};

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
