#pragma once

#include <ostream>

#include "rankwise/additive/analysis.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"

namespace rankwise::io {

void write_members(JsonWriter& json, const RobustRelations& robust);

void write_members(JsonWriter& json, const ExtremeRanks& ranks);

void write_members(JsonWriter& json, const ValueRanges& ranges);

void write_members(JsonWriter& json, const VolumeShare& volume);

void write_json(std::ostream& out, const Analysis& analysis);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/analysis_json.ipp"
#endif
