#pragma once

#include <cmath>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/learner.hpp"
#include "rankwise/elicit/rules.hpp"

namespace rankwise::elicit {

RANKWISE_INLINE Distance::Distance(const Table& table) : scaled_{table.values()} {
  for (Index j = 0; j < table.columns(); ++j) {
    const auto [low, high] = table.range(j);
    for (Index a = 0; a < table.rows(); ++a) {
      scaled_(a, j) = high > low ? (scaled_(a, j) - low) / (high - low) : 0;
    }
  }
}

RANKWISE_INLINE double Distance::operator()(Question pair) const {
  double sum = 0;
  for (Index j = 0; j < scaled_.cols(); ++j)
    sum += std::abs(scaled_(pair.first, j) - scaled_(pair.second, j));
  return sum;
}

}  // namespace rankwise::elicit
