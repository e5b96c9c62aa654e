#pragma once

#include <ostream>

#include "rankwise/io/records_spec.hpp"
#include "rankwise/zones/aspirations_result.hpp"
#include "rankwise/zones/tree_result.hpp"

namespace rankwise::io {

/// These write the zones or leaves for people, with their figures in sample and held out.
void write_text(std::ostream& out, const Zones& found);

void write_text(std::ostream& out, const AspiredZones& found);

void write_text(std::ostream& out, const ZoneTree& tree);

/// What was understood of a file, to close readable output.
void write_text(std::ostream& out, const RecordsFile& file);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/zones_text.ipp"
#endif
