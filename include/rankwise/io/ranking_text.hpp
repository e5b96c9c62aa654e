#pragma once

#include <ostream>
#include <string>

#include "rankwise/io/labelled_table.hpp"
#include "rankwise/ranking/derived_ranking.hpp"

namespace rankwise::io {

/// "PWI, sum, strict"
std::string describe(const RankingModel& model);

/// The ranks and the names, best first, for people.
LabelledTable ranking_table(const Ranking& ranking);

/// The ranking, its objective, and whether that is proved the best.
void write_text(std::ostream& out, const DerivedRanking& best);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/ranking_text.ipp"
#endif
