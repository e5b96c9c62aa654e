#pragma once

#include <ostream>

#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

void write_members(JsonWriter& json, const DerivedRanking& best);

void write_json(std::ostream& out, const DerivedRanking& best);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/ranking_json.ipp"
#endif
