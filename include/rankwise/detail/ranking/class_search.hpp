#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

#include "rankwise/detail/ranking/rank_scores.hpp"
#include "rankwise/detail/work_budget.hpp"

// Local search over sequences of tied classes, for scores on pairs and perhaps on ranks too.
namespace rankwise::detail::ordering {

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
inline List<int> local_optimum(const RankScores& scores, List<Index> order, WorkBudget& budget) {
  const List<Index> start = order;
  Classes classes = best_cuts(scores, order);
  List<int> ranks = ranks_of_classes(classes, scores.count);
  for (double total = scores.total(ranks); budget.keep_going();) {
    for (const Index a : start) move_to_best_place(scores, classes, a);
    budget.spend(std::int64_t{4} * scores.count * scores.count);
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
