#pragma once

#include "rankwise/zones/score.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise {

/// Boxes of inputs in which the score is good, each limiting few inputs.
///
///     const Zones found = find_zones(runs, class_probability(runs, "grade", "good"), {.min_size = 0.1});
///
/// The search is a heuristic, and each zone is judged on records that were held out of it. Unless the inputs
/// are named, a column that alone decides the score is left out, and listed in the result.
Zones find_zones(const Records& records, const ZoneScore& score, const ZoneOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/find_zones.ipp"
#endif
