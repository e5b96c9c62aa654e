#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "rankwise/detail/ranking/incumbent.hpp"

namespace rankwise::detail::ordering {

/// What each option of the strict linked model loses against `ceiling`. No regret is negative.
struct Regrets {
  RowMatrix behind;    // (a, b): of a coming after b.
  RowMatrix at_place;  // (place, a)
  double ceiling;

  /// Any prices of the places will do, and those of the best assignment give the lowest ceiling.
  Regrets(const RankScores& scores, const List<double>& prices)
      : behind(scores.count, scores.count),
        at_place(scores.count, scores.count),
        ceiling{scores.pair_ceiling()} {
    for (Index a = 0; a < scores.count; ++a) {
      double most = -infinity;
      for (Index k = 0; k < scores.count; ++k) most = std::max(most, scores.at_rank(a, k) - prices[k]);
      ceiling += most + prices[a];
      for (Index k = 0; k < scores.count; ++k) {
        at_place(k, a) = most - (scores.at_rank(a, k) - prices[k]);
        behind(a, k) = std::max(scores.before(a, k) - scores.before(k, a), 0.0);
      }
    }
  }
};

/// The strict linked model, by dynamic programming over only those sets of items that can come first in an
/// order better than the incumbent. Sampled indices leave few of them. If there are more than the budget pays
/// for, it follows those with the least regret, and the others bound the result.
inline void search_prefixes(Incumbent& best, const List<double>& prices, WorkBudget& budget) {
  constexpr Index most_items = 256;
  constexpr Index most_entries = 4'000'000;  // In the table of one layer.
  constexpr Index work_of_lookup = 20;
  constexpr Index work_of_prefix = 100;  // Beside a step for each item.
  using Set = std::bitset<most_items>;
  struct Link {
    Index shorter;  // The prefix that it extends, in the layer before.
    Index last;
  };
  struct Prefix {
    Set items;
    double regret;
    Link link;
  };
  const Index n = best.scores.count;
  if (n > most_items || best.gap() == 0) return;
  const Regrets regrets{best.scores, prices};
  const double allowed = regrets.ceiling - best.total;
  double least_dropped = allowed;
  List<Prefix> layer{{}};
  // For each prefix and item, the regret of the pairs that are decided if the item comes next.
  RowMatrix owed = regrets.behind.colwise().sum();
  List<List<Link>> links;
  for (Index place = 0; place < n && !layer.empty(); ++place) {
    if (!budget.keep_going()) return;
    List<Prefix> longer;
    std::unordered_map<Set, Index> known;
    for (Index p = 0; p < layer.count(); ++p) {
      for (Index a = 0; a < n; ++a) {
        const double regret = layer[p].regret + owed(p, a) + regrets.at_place(place, a);
        if (regret >= allowed || layer[p].items[static_cast<std::size_t>(a)]) continue;
        const Prefix next{Set{layer[p].items}.set(static_cast<std::size_t>(a)), regret, {p, a}};
        const auto [found, is_new] = known.try_emplace(next.items, longer.count());
        if (is_new) longer.push_back(next);
        if (regret < longer[found->second].regret) longer[found->second] = next;
        budget.spend(work_of_lookup);
      }
    }
    budget.spend(n * layer.count());
    const auto width = static_cast<Index>(
        std::clamp<std::int64_t>(budget.left() / (n - place) / (n + work_of_prefix), 1, most_entries / n));
    if (longer.count() > width) {
      std::ranges::nth_element(longer, longer.begin() + width, {}, &Prefix::regret);
      least_dropped = std::min(least_dropped, longer[width].regret);
      longer.resize(static_cast<std::size_t>(width));
    }
    RowMatrix still_owed(longer.count(), n);
    links.emplace_back();
    for (Index p = 0; p < longer.count(); ++p) {
      const Link& link = links.back().emplace_back(longer[p].link);
      still_owed.row(p) = owed.row(link.shorter) - regrets.behind.row(link.last);
    }
    owed = std::move(still_owed);
    layer = std::move(longer);
  }
  if (!layer.empty()) {
    List<int> ranks(n);
    for (Index place = n - 1, p = 0; place >= 0; p = links[place--][p].shorter)
      ranks[links[place][p].last] = static_cast<int>(place + 1);
    best.offer(std::move(ranks));
  }
  best.ceiling = std::min(best.ceiling, std::max(best.total, regrets.ceiling - least_dropped));
}

}  // namespace rankwise::detail::ordering
