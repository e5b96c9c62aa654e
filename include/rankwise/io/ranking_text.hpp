#pragma once

#include <ostream>
#include <string>

#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

/// "PWI, sum, strict"
std::string describe(const RankingModel& model);

void write_text(std::ostream& out, const DerivedRanking& best);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/ranking_text.ipp"
#endif
