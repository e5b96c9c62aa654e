#pragma once

#include <numeric>

#include "rankwise/detail/list.hpp"

namespace rankwise::detail::ordering {

/// Alternatives that a search takes as one item: twins, which have the same row and column of PWI and so the
/// same best place, or those that must tie.
struct Groups {
  List<Index> leaders;
  List<double> copies;
  List<Index> group_of;

  /// From the first member of each alternative's group.
  explicit Groups(const List<Index>& first) : group_of(first.count()) {
    for (Index a = 0; a < first.count(); ++a) {
      group_of[a] = first[a] == a ? leaders.count() : group_of[first[a]];
      if (first[a] == a) leaders.push_back(a);
      copies.resize(leaders.size());
      ++copies[group_of[a]];
    }
  }

  /// The alternatives' ranks, from the groups'. A group's members share theirs, or else follow each other.
  List<int> spread(List<int> group_ranks, bool shared) const {
    if (leaders.count() == group_of.count()) return group_ranks;
    List<int> first_rank(group_of.count() + 2);
    first_rank[0] = 1;
    for (const Index group : group_of) ++first_rank[group_ranks[group] + 1];
    std::partial_sum(first_rank.begin(), first_rank.end(), first_rank.begin());
    List<int> placed(leaders.count());
    List<int> ranks;
    for (const Index group : group_of)
      ranks.push_back(first_rank[group_ranks[group]] + (shared ? 0 : placed[group]++));
    return ranks;
  }
};

}  // namespace rankwise::detail::ordering
