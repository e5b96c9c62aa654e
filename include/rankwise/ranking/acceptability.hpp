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

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/ranking/acceptability.ipp"
#endif
