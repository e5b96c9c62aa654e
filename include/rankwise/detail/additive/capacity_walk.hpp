#pragma once

#include <cstdint>
#include <memory>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/polytope/noisy_readings.hpp"
#include "rankwise/detail/polytope/walk.hpp"

// With many criteria, the Choquet model bounds each negative interaction by an extra variable. That serves
// every program, but volume on those variables is not volume on capacities.
namespace rankwise::detail {

/// Whether θ is a capacity and those variables, and nothing else.
bool has_overlaps(const AdditiveProblem& problem);

/// Uniform draws of the set's capacities, as θ. Rank requirements are not part of it. Null unless
/// has_overlaps(), and also if an equality ties interactions to each other and to nothing else. If `watch`
/// stops the warm-up, the draws are unusable. `noisy`, on θ, weighs the draws, and must outlive the walk.
std::unique_ptr<Walk> capacity_walk(const CompatibleSet& set, std::uint64_t seed, Watch& watch,
                                    SimdWidth width, const NoisyReadings* noisy = nullptr);

/// A polytope of such a problem on the capacity alone, with a row for each coalition. Throws if they would be
/// too many.
Polytope without_overlaps(const Polytope& polytope, const FeatureMap<>& map);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/capacity_walk.ipp"
#endif
