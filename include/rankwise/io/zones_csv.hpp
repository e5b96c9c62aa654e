#pragma once

#include <filesystem>

#include "rankwise/zones/aspirations.hpp"
#include "rankwise/zones/tree.hpp"

namespace rankwise::io {

/// Writes rules.csv, limits.csv, figures.csv, and the zones as a table of alternatives, zones.csv.
void write_csv(const std::filesystem::path& folder, const Zones& found);

/// Writes rules.csv, limits.csv, figures.csv, and the zones as a table of alternatives, zones.csv.
void write_csv(const std::filesystem::path& folder, const AspiredZones& found);

/// Writes rules.csv, limits.csv, counts.csv and held_out_counts.csv, for the leaves.
void write_csv(const std::filesystem::path& folder, const ZoneTree& tree);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/zones_csv.ipp"
#endif
