#pragma once

#include <algorithm>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/ranking/acceptability.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise::detail {

inline void require_ranks(const RankAcceptability& rai, Index needed) {
  if (rai.probabilities.cols() < std::min(needed, rai.probabilities.rows()))
    refuse("this needs the first ", needed, " ranks, but only ", rai.probabilities.cols(), " were counted");
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Vector expected_ranks(const RankAcceptability& rai) {
  detail::require_ranks(rai, rai.probabilities.rows());
  const Index ranks = rai.probabilities.cols();
  return rai.probabilities * Vector{Vector::LinSpaced(ranks, 1, static_cast<double>(ranks))};
}

RANKWISE_INLINE Vector top_acceptability(const RankAcceptability& rai, Index k) {
  if (k < 1) detail::refuse("the number of top places must be at least 1, not ", k);
  detail::require_ranks(rai, k);
  return rai.probabilities.leftCols(std::min(k, rai.probabilities.cols())).rowwise().sum().cwiseMin(1.0);
}

RANKWISE_INLINE RankIntervals rank_intervals(const RankAcceptability& rai) {
  constexpr double tail = 0.05;
  detail::require_ranks(rai, rai.probabilities.rows());
  const auto quantiles = [&](double level) {
    List<int> ranks(rai.probabilities.rows());
    for (Index a = 0; a < ranks.count(); ++a) {
      double reached = 0;
      while (ranks[a] < rai.probabilities.cols() && reached < level - detail::tolerance::tie)
        reached += rai(a, ranks[a]++);
    }
    return ranks;
  };
  return {quantiles(tail), quantiles(0.5), quantiles(1 - tail)};
}

RANKWISE_INLINE Vector holistic_acceptability(const RankAcceptability& rai) {
  Vector metaweights(rai.probabilities.cols());
  double sum = 0;
  for (Index rank = metaweights.size(); rank >= 1; --rank)
    metaweights[rank - 1] = sum += detail::share(1, rank);
  return rai.probabilities * Vector{metaweights / sum};
}

}  // namespace rankwise
