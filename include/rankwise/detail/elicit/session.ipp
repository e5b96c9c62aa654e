#pragma once

#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/learner.hpp"
#include "rankwise/elicit/session.hpp"

namespace rankwise::elicit {

RANKWISE_INLINE List<Question> all_pairs(const Table& table) {
  limits::require(table.rows() * (table.rows() - 1) / 2, limits::allowed_pairs, "pairs to ask about");
  List<Question> pairs;
  for (Index a = 0; a < table.rows(); ++a) {
    for (Index b = a + 1; b < table.rows(); ++b) pairs.push_back({a, b});
  }
  return pairs;
}

}  // namespace rankwise::elicit
