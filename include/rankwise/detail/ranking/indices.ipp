#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise {

RANKWISE_INLINE double RankAcceptability::operator()(std::string_view alternative,
                                                     Index rank_minus_one) const {
  if (rank_minus_one < 0 || rank_minus_one >= probabilities.cols())
    detail::refuse("there is no rank ", rank_minus_one + 1, " among the ", probabilities.cols(), " counted");
  return probabilities(Names{"alternative", alternatives}.index_of(alternative), rank_minus_one);
}

RANKWISE_INLINE double PairwiseWinning::operator()(std::string_view a, std::string_view b) const {
  const Names names{"alternative", alternatives};
  return probabilities(names.index_of(a), names.index_of(b));
}

}  // namespace rankwise
