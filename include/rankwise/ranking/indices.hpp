#pragma once

#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// Rank acceptability indices (RAI): entry [a][k] is the probability that alternative a has rank k + 1.
struct RankAcceptability {
  Labels alternatives;
  RowMatrix probabilities;

  double operator()(Index alternative, Index rank_minus_one) const;
};

/// Pairwise winning indices (PWI): entry [a][b] is the probability that a is strictly better than b.
/// What [a][b] and [b][a] leave of 1 is the probability of a tie.
struct PairwiseWinning {
  Labels alternatives;
  RowMatrix probabilities;

  double operator()(Index a, Index b) const { return probabilities(a, b); }
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/ranking/indices.ipp"
#endif
