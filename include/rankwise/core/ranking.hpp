#pragma once

#include <algorithm>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// A complete ranking. A rank is 1 + the number of strictly better alternatives, so ties share the better.
struct Ranking {
  Labels alternatives;
  List<int> ranks;

  int rank_of(std::string_view name) const {
    return ranks[Names{"alternative", alternatives}.index_of(name)];
  }

  /// The alternatives' indices, best first. Tied ones keep the table's order.
  List<Index> order() const {
    List<Index> best_first = detail::indices(ranks.count());
    std::ranges::stable_sort(best_first, {}, [&](Index a) { return ranks[a]; });
    return best_first;
  }
};

namespace detail {

/// Indices from the greatest value to the least. Equal values keep their order.
inline List<Index> descending_order(const Vector& values) {
  List<Index> order = indices(values.size());
  std::ranges::stable_sort(order, {}, [&](Index a) { return -values[a]; });
  return order;
}

}  // namespace detail

/// The ranks of values, greatest first. Neighbours within `tolerance` tie.
inline List<int> ranks_of(const Vector& values, double tolerance = 0) {
  const List<Index> order = detail::descending_order(values);
  List<int> ranks(values.size(), 1);
  for (Index k = 1; k < order.count(); ++k) {
    const bool tied = values[order[k - 1]] - values[order[k]] <= tolerance;
    ranks[order[k]] = tied ? ranks[order[k - 1]] : static_cast<int>(k + 1);
  }
  return ranks;
}

}  // namespace rankwise
