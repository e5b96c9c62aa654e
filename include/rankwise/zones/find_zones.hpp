#pragma once

#include "rankwise/zones/score.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise {

/// Boxes of inputs in which the score is good, each limiting few inputs.
///
///     const Zones found = find_zones(runs, class_probability(runs, "grade", "good"), {.min_size = 0.1});
Zones find_zones(const Records& records, const ZoneScore& score, const ZoneOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/find_zones.ipp"
#endif
