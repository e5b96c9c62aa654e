#pragma once

#include <optional>
#include <string>

#include "rankwise/ranking/derived_ranking.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise::io {

/// One page on a ranking and the indices that it came from, which list the alternatives as it does.
std::string html_report(const DerivedRanking& best, const std::optional<RankAcceptability>& rai = {},
                        const std::optional<PairwiseWinning>& pwi = {});

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/report/report_ranking.ipp"
#endif
