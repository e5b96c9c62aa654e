#pragma once

#include <algorithm>

#include "rankwise/ranking/indices.hpp"

// One number for each alternative, from its rank acceptabilities.
namespace rankwise {
namespace detail {

inline void require_ranks(const RankAcceptability& rai, Index needed) {
  if (rai.probabilities.cols() < std::min(needed, rai.probabilities.rows()))
    refuse("this needs the first ", needed, " ranks, but only ", rai.probabilities.cols(), " were counted");
}

}  // namespace detail

/// Each alternative's mean rank, from 1. Throws if only the best few ranks were counted.
inline Vector expected_ranks(const RankAcceptability& rai) {
  detail::require_ranks(rai, rai.probabilities.rows());
  const Index ranks = rai.probabilities.cols();
  return rai.probabilities * Vector{Vector::LinSpaced(ranks, 1, static_cast<double>(ranks))};
}

/// The probability of a place among the first k.
inline Vector top_acceptability(const RankAcceptability& rai, Index k) {
  if (k < 1) detail::refuse("the number of top places must be at least 1, not ", k);
  detail::require_ranks(rai, k);
  return rai.probabilities.leftCols(std::min(k, rai.probabilities.cols())).rowwise().sum().cwiseMin(1.0);
}

/// Lahdelma and Salminen's holistic index, with centroid metaweights: rank r counts 1/r + ... + 1/n, scaled
/// so that the first counts 1.
inline Vector holistic_acceptability(const RankAcceptability& rai) {
  Vector metaweights(rai.probabilities.cols());
  double sum = 0;
  for (Index rank = metaweights.size(); rank >= 1; --rank)
    metaweights[rank - 1] = sum += detail::share(1, rank);
  return rai.probabilities * Vector{metaweights / sum};
}

}  // namespace rankwise
