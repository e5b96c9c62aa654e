#pragma once

#include <filesystem>
#include <ostream>

#include "rankwise/zones/winning_bridge.hpp"

namespace rankwise::io {

/// "price weighs 0.35 to 0.6 and reach weighs at most 0.2"
std::string weights_text(const ZoneBox& box);

void write_text(std::ostream& out, const WinningWeights& found);

void write_json(std::ostream& out, const WinningWeights& found);

/// Writes rules.csv, limits.csv and figures.csv, for all the alternatives' boxes.
void write_csv(const std::filesystem::path& folder, const WinningWeights& found);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/zones_winning.ipp"
#endif
