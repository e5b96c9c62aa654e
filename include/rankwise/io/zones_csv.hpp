#pragma once

#include <filesystem>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/zones/aspirations_result.hpp"
#include "rankwise/zones/tree_result.hpp"

namespace rankwise::io {

/// The tables rules, limits and figures, and the zones as a table of alternatives, zones.
Tables tables_of(const Zones& found);
Tables tables_of(const AspiredZones& found);
/// The tables rules, limits, counts and held_out_counts, for the leaves. They refer to `tree`.
Tables tables_of(const ZoneTree& tree);

/// These write the tables as CSV files.
void write_csv(const std::filesystem::path& folder, const Zones& found);
void write_csv(const std::filesystem::path& folder, const AspiredZones& found);
void write_csv(const std::filesystem::path& folder, const ZoneTree& tree);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/zones_csv.ipp"
#endif
