#pragma once

#include <ostream>

#include "rankwise/zones/aspirations.hpp"
#include "rankwise/zones/tree.hpp"

namespace rankwise::io {

void write_json(std::ostream& out, const Zones& found);

void write_json(std::ostream& out, const AspiredZones& found);

void write_json(std::ostream& out, const ZoneTree& tree);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/zones_json.ipp"
#endif
