#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "rankwise/detail/ranking/rank_scores.hpp"
#include "rankwise/detail/work_budget.hpp"

// Exact answers for a few items, by dynamic programming over the sets of items that come first.
namespace rankwise::detail::ordering {

/// A bit for each item.
using ItemSet = std::uint32_t;

inline constexpr ItemSet sets_between_polls = 8192;

/// The steps that best_classes() takes, or infinity where its tables would be too large.
inline double subset_steps(const RankScores& scores) {
  constexpr Index most_items = 22;
  if (scores.count > most_items) return infinity;
  const auto count = static_cast<double>(scores.count);
  return scores.ties ? std::pow(3.0, count) : count * std::pow(2.0, count);
}

/// The order with the greatest sum of before(a, b) over its pairs and at(a, place) over its items. Nothing if
/// the Watch stopped it.
template <class Before, class At>
List<Index> best_order_by_subsets(Index count, const Before& before, const At& at, const WorkBudget& budget) {
  const ItemSet all = (ItemSet{1} << count) - 1;
  // What a set earns before an item, tabled for the low and the high half of the set's bits.
  const Index half = count / 2;
  const auto earnings = [&](Index first, Index bits) {
    List<double> table(count << bits);
    for (ItemSet set = 1; set < ItemSet{1} << bits; ++set) {
      for (Index last = 0; last < count; ++last) {
        table[static_cast<Index>(set) * count + last] =
            table[static_cast<Index>(set & (set - 1)) * count + last] +
            before(first + std::countr_zero(set), last);
      }
    }
    return table;
  };
  const List<double> low = earnings(0, half);
  const List<double> high = earnings(half, count - half);
  List<double> best(static_cast<Index>(all) + 1);
  const auto ending_in = [&](ItemSet set, int last) {
    return best[set ^ (ItemSet{1} << last)] +
           low[static_cast<Index>(set & ((ItemSet{1} << half) - 1)) * count + last] +
           high[static_cast<Index>(set >> half) * count + last] + at(last, std::popcount(set) - 1);
  };
  for (ItemSet set = 1; set <= all; ++set) {
    if (set % sets_between_polls == 0 && !budget.may_finish(static_cast<double>(set) / all)) return {};
    double most = -infinity;
    for (ItemSet rest = set; rest != 0; rest &= rest - 1)
      most = std::max(most, ending_in(set, std::countr_zero(rest)));
    best[set] = most;
  }
  List<Index> order(count);
  for (ItemSet set = all; set != 0;) {
    int last = std::countr_zero(set);
    for (ItemSet rest = set; rest != 0; rest &= rest - 1) {
      if (ending_in(set, std::countr_zero(rest)) > ending_in(set, last)) last = std::countr_zero(rest);
    }
    set ^= ItemSet{1} << last;
    order[std::popcount(set)] = last;
  }
  return order;
}

/// The best weak order. Nothing if the Watch stopped it.
inline Classes best_classes_by_subsets(const RankScores& scores, const WorkBudget& budget) {
  const Index count = scores.count;
  const ItemSet all = (ItemSet{1} << count) - 1;
  const Index sets = static_cast<Index>(all) + 1;
  List<double> within(sets);  // A class's own pairs.
  for (ItemSet set = 1; set <= all; ++set) {
    within[set] = within[set & (set - 1)];
    for (ItemSet rest = set & (set - 1); rest != 0; rest &= rest - 1)
      within[set] += scores.tied(std::countr_zero(set), std::countr_zero(rest));
  }
  List<double> best(sets, -infinity);
  List<ItemSet> last_class(sets);
  best[0] = 0;
  // Row k has the scores over each item of the latest set whose lowest member is k. The last is the empty
  // set's.
  RowMatrix over = RowMatrix::Zero(count + 1, count);
  const auto row_of = [&](ItemSet set) { return std::countr_zero(set | (all + 1)); };
  List<ItemSet> classes(sets);
  List<double> sums(sets);
  for (ItemSet first = 0; first < all; ++first) {
    if ((first + 1) % sets_between_polls == 0 && !budget.may_finish(static_cast<double>(first) / all))
      return {};
    const int row = row_of(first);
    if (first != 0) over.row(row) = over.row(row_of(first & (first - 1))) + scores.before.row(row);
    sums[0] = best[first];
    Index listed = 1;
    for (ItemSet rest = all ^ first; rest != 0; rest &= rest - 1) {
      const int b = std::countr_zero(rest);
      const double gain = over(row, b) + scores.at(b, std::popcount(first));
      for (Index k = 0; k < listed; ++k) {
        const ItemSet next = classes[listed + k] = classes[k] | ItemSet{1} << b;
        const double total = (sums[listed + k] = sums[k] + gain) + within[next];
        if (total <= best[first | next]) continue;
        best[first | next] = total;
        last_class[first | next] = next;
      }
      listed *= 2;
    }
  }
  Classes found;
  for (ItemSet set = all; set != 0; set ^= last_class[set]) {
    List<Index>& members = found.emplace_back();
    for (ItemSet rest = last_class[set]; rest != 0; rest &= rest - 1)
      members.push_back(std::countr_zero(rest));
  }
  std::ranges::reverse(found);
  return found;
}

/// The optimum of scores on pairs, and perhaps on ranks too. Nothing if the Watch stopped it.
inline Classes best_classes(const RankScores& scores, const WorkBudget& budget) {
  if (scores.ties) return best_classes_by_subsets(scores, budget);
  const auto at = [&](Index item, Index place) { return scores.at(item, place); };
  Classes classes;
  for (const Index item : best_order_by_subsets(scores.count, scores.before, at, budget))
    classes.push_back({item});
  return classes;
}

}  // namespace rankwise::detail::ordering
