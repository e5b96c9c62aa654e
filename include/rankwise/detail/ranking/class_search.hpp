#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <tuple>

#include "rankwise/detail/ranking/budget.hpp"
#include "rankwise/detail/ranking/rank_scores.hpp"

// Searches over sequences of tied classes, for scores on pairs and perhaps on ranks too.
namespace rankwise::detail::ordering {

/// The steps that best_classes() takes, or infinity where its tables would be too large.
inline double subset_steps(const RankScores& scores) {
  const auto count = static_cast<double>(scores.count);
  return count > 22 ? infinity : scores.ties ? std::pow(3.0, count) : count * std::pow(2.0, count);
}

/// The optimum, by dynamic programming over the sets of items that come first. Nothing if it was stopped.
inline Classes best_classes(const RankScores& scores, const Budget& budget) {
  using Set = std::uint32_t;
  const Index count = scores.count;
  const Set all = (Set{1} << count) - 1;
  List<double> within(scores.ties ? all + 1 : 0);  // A class's own pairs.
  for (Set set = 1; set < within.size(); ++set) {
    within[set] = within[set & (set - 1)];
    for (Set rest = set & (set - 1); rest != 0; rest &= rest - 1)
      within[set] += scores.tied(std::countr_zero(set), std::countr_zero(rest));
  }
  List<double> best(all + 1, -infinity);
  List<Set> last_class(all + 1);
  best[0] = 0;
  // Row k has the scores over each item of the latest set whose lowest member is k. The last is the empty
  // set's.
  RowMatrix over = RowMatrix::Zero(count + 1, count);
  const auto row_of = [&](Set set) { return std::countr_zero(set | (all + 1)); };
  List<Set> classes(within.count() + 1);
  List<double> sums(within.count() + 1);
  for (Set first = 0; first < all; ++first) {
    if (first % 8192 == 8191 && !budget.may_finish(share(first, all))) return {};
    const int row = row_of(first);
    for (Index b = 0; first != 0 && b < count; ++b)
      over(row, b) = over(row_of(first & (first - 1)), b) + scores.before(row, b);
    const auto offer = [&](Set next, double total) {
      if (total <= best[first | next]) return;
      best[first | next] = total;
      last_class[first | next] = next;
    };
    sums[0] = best[first];
    Index listed = 1;
    for (Set rest = all ^ first; rest != 0; rest &= rest - 1) {
      const int b = std::countr_zero(rest);
      const double gain = over(row, b) + scores.at(b, std::popcount(first));
      if (!scores.ties) {
        offer(Set{1} << b, sums[0] + gain);
        continue;
      }
      for (Index k = 0; k < listed; ++k) {
        const Set next = classes[listed + k] = classes[k] | Set{1} << b;
        offer(next, (sums[listed + k] = sums[k] + gain) + within[next]);
      }
      listed *= 2;
    }
  }
  Classes found;
  for (Set set = all; set != 0; set ^= last_class[set]) {
    List<Index>& members = found.emplace_back();
    for (Set rest = last_class[set]; rest != 0; rest &= rest - 1) members.push_back(std::countr_zero(rest));
  }
  std::ranges::reverse(found);
  return found;
}

/// The best way to cut an order into tied classes.
inline Classes best_cuts(const RankScores& scores, const List<Index>& order) {
  const Index count = order.count();
  List<double> gains(count);  // Of one class from here to the current end, over leaving its pairs in order.
  List<double> best(count + 1, -infinity);
  List<Index> starts(count + 1);
  best[0] = 0;
  for (Index end = 1; end <= count; ++end) {
    const Index b = order[end - 1];
    double joining = 0;
    for (Index start = end - 1; start >= (scores.ties ? 0 : end - 1); --start) {
      if (start < end - 1) joining += scores.tied(b, order[start]) - scores.before(order[start], b);
      gains[start] += joining + scores.at(b, start);
      if (best[start] + gains[start] <= best[end]) continue;
      best[end] = best[start] + gains[start];
      starts[end] = start;
    }
  }
  Classes classes;
  for (Index end = count; end > 0; end = starts[end])
    classes.emplace_back(order.begin() + starts[end], order.begin() + end);
  std::ranges::reverse(classes);
  return classes;
}

/// Moves an item to its best place: into a class, or between two.
inline void move_to_best_place(const RankScores& scores, Classes& classes, Index a) {
  for (List<Index>& members : classes) std::erase(members, a);
  std::erase_if(classes, [](const List<Index>& members) { return members.empty(); });
  double best = -infinity;
  Index best_slot = 0;  // 2c is ahead of class c, and 2c + 1 within it.
  const auto offer = [&](Index slot, double total) {
    if (total > best) std::tie(best, best_slot) = std::pair{total, slot};
  };
  double passed = 0;
  for (Index c = 0, place = 0;; place += classes[c++].count()) {
    const double alone = passed + scores.at(a, place);
    offer(2 * c, alone);
    if (c == classes.count()) break;
    double joined = alone;
    for (const Index b : classes[c]) {
      const double no_longer_behind = scores.at(b, place) - scores.at(b, place + 1) - scores.before(a, b);
      passed += no_longer_behind + scores.before(b, a);
      if (scores.ties) joined += no_longer_behind + scores.tied(a, b);
    }
    if (scores.ties) offer(2 * c + 1, joined);
  }
  if (best_slot % 2 == 0) classes.emplace(classes.begin() + best_slot / 2);
  classes[best_slot / 2].push_back(a);
}

/// From a good order to a local optimum, by new cuts and single moves in turn.
inline List<int> local_optimum(const RankScores& scores, List<Index> order, Budget& budget) {
  const List<Index> start = order;
  Classes classes = best_cuts(scores, order);
  List<int> ranks = ranks_of_classes(classes, scores.count);
  for (double total = scores.total(ranks); budget.allows_more();) {
    for (const Index a : start) move_to_best_place(scores, classes, a);
    budget.left -= 4 * scores.count * scores.count;
    ranks = ranks_of_classes(classes, scores.count);
    order = start;  // Within a class, the first order says who is nearest to each neighbour.
    std::ranges::stable_sort(order, {}, [&](Index a) { return ranks[a]; });
    classes = best_cuts(scores, order);
    List<int> recut = ranks_of_classes(classes, scores.count);
    const double moved = scores.total(ranks);
    const double cut = scores.total(recut);
    if (cut >= moved) ranks = std::move(recut);
    if (gap_between(std::exchange(total, cut), cut) == 0 || cut < moved) break;
  }
  return ranks;
}

}  // namespace rankwise::detail::ordering
