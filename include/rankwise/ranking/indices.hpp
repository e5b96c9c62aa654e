#pragma once

#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// Rank acceptability indices (RAI): entry [a][k] is the probability that alternative a has rank k + 1.
struct [[nodiscard]] RankAcceptability {
  Labels alternatives;
  RowMatrix probabilities;

  double operator()(Index alternative, Index rank_minus_one) const {
    return probabilities(alternative, rank_minus_one);
  }
  /// The same by name. Throws if the name is unknown, or that rank was not counted.
  double operator()(std::string_view alternative, Index rank_minus_one) const;
};

/// Pairwise winning indices (PWI): entry [a][b] is the probability that a is strictly better than b.
/// What [a][b] and [b][a] leave of 1 is the probability of a tie, unless the pair is listed as unknown.
struct [[nodiscard]] PairwiseWinning {
  Labels alternatives;
  RowMatrix probabilities;
  /// The pairs that were never compared, each in either order. Both their entries are 0. No order of such a
  /// pair, and no tie, adds to a ranking's objective or takes from it.
  List<std::pair<Index, Index>> unknown_pairs = {};

  double operator()(Index a, Index b) const { return probabilities(a, b); }
  /// The same by name. Throws if a name is unknown.
  double operator()(std::string_view a, std::string_view b) const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/ranking/indices.ipp"
#endif
