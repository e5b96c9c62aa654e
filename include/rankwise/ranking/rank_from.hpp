#pragma once

#include "rankwise/core/conflict.hpp"
#include "rankwise/ranking/derived_ranking.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise::limits {

/// The most that RankingMethod::program takes.
inline constexpr Index alternatives_in_ranking_program = 100;

}  // namespace rankwise::limits

namespace rankwise {

/// The complete ranking that agrees most with the pairwise winning indices. By default it maximises the sum
/// of p(a, b) over the pairs with a before b.
///
///     const rankwise::DerivedRanking best = rankwise::rank_from(odds.pairwise_winning);
///
/// The problem is NP-hard, so a large matrix gets the best ranking found within a fixed amount of work, with
/// a bound. However early the default model stops, an alternative that beats another in every sample comes
/// before it, unless the options' precedences prevent that. Precedences that no ranking respects throw
/// InconsistentStatements.
DerivedRanking rank_from(const PairwiseWinning& wins, const RankingOptions& options = {});

/// The ranks that the rank acceptability indices make most probable. Without precedences it is exact
/// unless `control` stops it.
DerivedRanking rank_from(const RankAcceptability& acceptability, const RankingOptions& options = {});

/// The linked model: one ranking, judged by both matrices, which must list the same alternatives in the same
/// order. It maximises a weighted sum of the two objectives, under `sum` or `product`.
DerivedRanking rank_from(const RankAcceptability& acceptability, const PairwiseWinning& wins,
                         const RankingOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/ranking/rank_from.ipp"
#endif
