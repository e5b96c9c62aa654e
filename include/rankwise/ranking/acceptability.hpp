#pragma once

#include "rankwise/ranking/indices.hpp"

// One number for each alternative, from its rank acceptabilities.
//
//     const Vector on_podium = top_acceptability(odds.rank_acceptability, 3);
namespace rankwise {

/// Each alternative's mean rank, from 1. Throws if only the best few ranks were counted.
Vector expected_ranks(const RankAcceptability& rai);

/// The probability of a place among the first k. Throws if fewer ranks were counted.
Vector top_acceptability(const RankAcceptability& rai, Index k);

/// Lahdelma and Salminen's holistic index, with centroid metaweights: rank r counts 1/r + ... + 1/n, scaled
/// so that the first counts 1. If only the best few ranks were counted, n is their number.
Vector holistic_acceptability(const RankAcceptability& rai);

/// The 5%, 50% and 95% quantiles of each alternative's rank, from 1, as audits of indices publish them.
struct [[nodiscard]] RankIntervals {
  List<int> low;
  List<int> median;
  List<int> high;
};

/// A quantile is the best rank that is reached with at least that probability. Throws if only the best few
/// ranks were counted.
RankIntervals rank_intervals(const RankAcceptability& rai);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/ranking/acceptability.ipp"
#endif
