#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"

namespace rankwise {

RANKWISE_INLINE int Ranking::rank_of(std::string_view name) const {
  return ranks[Names{"alternative", alternatives}.index_of(name)];
}

RANKWISE_INLINE List<Index> Ranking::order() const {
  List<Index> best_first = detail::indices(ranks.count());
  std::ranges::stable_sort(best_first, {}, [&](Index a) { return ranks[a]; });
  return best_first;
}

RANKWISE_INLINE List<int> ranks_of(const Vector& values, double tolerance) {
  const List<Index> order = detail::descending_order(values);
  List<int> ranks(values.size(), 1);
  for (Index k = 1; k < order.count(); ++k) {
    const bool tied = values[order[k - 1]] - values[order[k]] <= tolerance;
    ranks[order[k]] = tied ? ranks[order[k - 1]] : static_cast<int>(k + 1);
  }
  return ranks;
}

RANKWISE_INLINE double kendall_tau(const List<int>& ranks, const List<int>& others) {
  const Index n = ranks.count();
  if (others.count() != n)
    detail::refuse("one ranking has ", n, " alternatives, and the other ", others.count());
  if (n < 2) return 1;
  const auto [least, worst] = std::ranges::minmax(others);
  List<Index> order = detail::indices(n);
  if (!std::ranges::is_sorted(ranks)) std::ranges::sort(order, {}, [&](Index a) { return ranks[a]; });
  if (least < 1 || worst > n || ranks[order.front()] < 1 || ranks[order.back()] > n)
    detail::refuse("the ranks of ", n, " alternatives must be from 1 to ", n);
  // Walking down `ranks`, these count the strictly better alternatives, and the tied ones, by their other
  // rank.
  List<int> above(worst + 1);
  List<int> beside(above.count());
  List<int> cumulative(above.count());  // A Fenwick tree over `above`.
  List<int> present;
  Index halves = 0;
  for (Index first = 0, last = 0; first < n; first = last) {
    present.clear();
    for (; last < n && ranks[order[last]] == ranks[order[first]]; ++last) {
      if (beside[others[order[last]]]++ == 0) present.push_back(others[order[last]]);
    }
    Index unlike = (last - first) * (last - first);
    for (const int rank : present) {
      Index better = 0;
      for (int i = rank - 1; i > 0; i &= i - 1) better += cumulative[i];
      halves += beside[rank] * (2 * (first - better) - above[rank]);
      unlike -= Index{beside[rank]} * beside[rank];
    }
    halves += unlike / 2;
    for (const int rank : present) {
      for (int i = rank; i <= worst; i += i & -i) cumulative[i] += beside[rank];
      above[rank] += std::exchange(beside[rank], 0);
    }
  }
  return 1 - 2 * detail::share(halves, n * (n - 1));
}

}  // namespace rankwise
