#pragma once

#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/zones/tree_result.hpp"

namespace rankwise {

RANKWISE_INLINE List<double> ClassCounts::probabilities() const {
  List<double> all;
  for (Index c = 0; c < counts.count(); ++c) all.push_back(probability(c));
  return all;
}

RANKWISE_INLINE double ZoneTree::probability(const ZoneLeaf& leaf, std::string_view of_class) const {
  return leaf.in_sample.probability(Names{"class", classes}.index_of(of_class));
}

}  // namespace rankwise
