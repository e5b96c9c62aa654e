#pragma once

#include <ostream>

#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

/// One object on one line, as `rankwise rank --json` prints it.
void write_json(std::ostream& out, const DerivedRanking& best);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/ranking_json.ipp"
#endif
