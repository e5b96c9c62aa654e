#pragma once

#include <algorithm>

#include "rankwise/additive/sorting_result.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE bool PossibleClasses::possible(std::string_view alternative, std::string_view name) const {
  return possible(alternatives.index_of(alternative), classes.index_of(name));
}

RANKWISE_INLINE bool PossibleClasses::necessary(Index alternative, Index position) const {
  return worst(alternative) == position && best(alternative) == position;
}

RANKWISE_INLINE bool PossibleClasses::necessary(std::string_view alternative, std::string_view name) const {
  return necessary(alternatives.index_of(alternative), classes.index_of(name));
}

RANKWISE_INLINE Index PossibleClasses::worst(Index alternative) const {
  const List<bool>& row = entries[alternative];
  return std::find(row.begin(), row.end(), true) - row.begin();
}

RANKWISE_INLINE Index PossibleClasses::best(Index alternative) const {
  const List<bool>& row = entries[alternative];
  return row.rend() - std::find(row.rbegin(), row.rend(), true) - 1;
}

RANKWISE_INLINE double ClassOdds::probability(std::string_view alternative, std::string_view name) const {
  return probabilities(alternatives.index_of(alternative), Names{"class", mean.classes()}.index_of(name));
}

RANKWISE_INLINE const std::string& ClassOdds::class_of(std::string_view alternative) const {
  return mean.classes()[assigned[alternatives.index_of(alternative)]];
}

}  // namespace rankwise
