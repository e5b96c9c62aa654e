#pragma once

#include <ostream>

#include "rankwise/zones/aspirations_result.hpp"
#include "rankwise/zones/tree_result.hpp"

namespace rankwise::io {

/// These write one object each, with the keys that docs/zones.md lists.
void write_json(std::ostream& out, const Zones& found);

void write_json(std::ostream& out, const AspiredZones& found);

void write_json(std::ostream& out, const ZoneTree& tree);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/zones_json.ipp"
#endif
