#pragma once

#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise {

RANKWISE_INLINE double RankAcceptability::operator()(Index alternative, Index rank_minus_one) const {
  return probabilities(alternative, rank_minus_one);
}

}  // namespace rankwise
