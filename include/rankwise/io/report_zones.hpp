#pragma once

#include <string>

#include "rankwise/zones/aspirations_result.hpp"
#include "rankwise/zones/tree_result.hpp"

namespace rankwise::io {

/// One page on the zones that were found, the first of them as the recommendation.
std::string html_report(const Zones& found);

/// One page on whether some aspiration levels can be met, and where.
std::string html_report(const AspiredZones& found);

/// One page on a tree's leaves.
std::string html_report(const ZoneTree& tree);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_zones.ipp"
#endif
