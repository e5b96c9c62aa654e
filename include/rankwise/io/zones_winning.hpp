#pragma once

#include <filesystem>
#include <ostream>
#include <string>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/zones/winning_result_bridge.hpp"

// The output of `rankwise wins`.
namespace rankwise::io {

/// "price weighs 0.35 to 0.6 and reach weighs at most 0.2"
std::string weights_text(const ZoneBox& box);

/// Writes one JSON object.
void write_json(std::ostream& out, const WinningWeights& found);
/// Writes each box, with the conditions under which it holds, for people.
void write_text(std::ostream& out, const WinningWeights& found);
/// The tables rules, limits and figures, for all the alternatives' boxes.
Tables tables_of(const WinningWeights& found);
/// Writes the tables as CSV files.
void write_csv(const std::filesystem::path& folder, const WinningWeights& found);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/zones_winning.ipp"
#endif
