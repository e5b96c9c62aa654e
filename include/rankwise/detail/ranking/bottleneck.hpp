#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/detail/ranking/precedence_search.hpp"

// The greatest least probability, where no assignment gives it: by bisection on a floor that all must clear.
namespace rankwise::detail::ordering {

/// Ranks under which no pair chooses a probability below `floor`, if there are any. Where a cannot come
/// before b, b must be at least as good. A cycle of those forces a tie, and nothing else does.
inline std::optional<List<int>> ranks_clearing(const Choices& choices, double floor,
                                               const List<Index>& preferred) {
  const RowMatrix& wins = *choices.pwi;
  const Classes classes = strong_components(preferred, [&](Index a, Index b) {
    return (wins(a, b) < floor && !choices.is_unknown(a, b)) ||
           (choices.given != nullptr && choices.given->puts_over(b, a));
  });
  for (const List<Index>& tied : classes) {
    for (Index i = 1; i < tied.count(); ++i) {
      for (Index j = 0; j < i; ++j) {
        // An unknown pair's entries leave 1 for a tie, which clears every floor.
        if (!choices.may_tie(tied[i], tied[j]) || tie_probability(wins, tied[i], tied[j]) < floor)
          return std::nullopt;
      }
    }
  }
  List<int> ranks = ranks_of_classes(classes, choices.count);
  if (choices.given != nullptr && !choices.given->hold(ranks)) return std::nullopt;
  return ranks;
}

/// What a search for ranks above a floor found.
struct Clearance {
  std::optional<List<int>> ranks;
  bool is_decided = true;  ///< False if it found none, and did not rule them out.
};

/// The highest of `floors` for which clear(floor) gives ranks. Each try splits those left at `quantile`.
template <class Clear>
Bottleneck highest_floor(List<double> floors, double quantile, const Choices& choices,
                         const WorkBudget& budget, const Clear& clear) {
  Bottleneck best{choices.any_ranks(), 0};
  double undecided = 0;
  while (!floors.empty() && budget.may_finish(0)) {
    const auto split = floors.begin() + static_cast<Index>(quantile * static_cast<double>(floors.count()));
    std::nth_element(floors.begin(), split, floors.end());
    const double floor = *split;
    Clearance found = clear(floor);
    if (!found.ranks) undecided = found.is_decided ? 0 : std::max(undecided, std::ranges::max(floors));
    std::erase_if(floors, [&](double p) { return found.ranks ? p <= floor : p >= floor; });
    if (found.ranks) best = {std::move(*found.ranks), floor};
  }
  best.ceiling = std::max({best.ceiling, undecided, floors.empty() ? 0 : std::ranges::max(floors)});
  return best;
}

/// The greatest floor that the pairs can clear.
inline Bottleneck pair_bottleneck(const Choices& choices, const WorkBudget& budget) {
  constexpr double quantile = 0.875;  // The optimum tends to lie among the greatest values.
  const RowMatrix& wins = *choices.pwi;
  const List<Index> all = indices(choices.count);
  const auto tie = [&](Index a, Index b) { return choices.may_tie(a, b) ? tie_probability(wins, a, b) : 0; };
  double ceiling = 1;
  for_each_pair(choices.count, [&](Index a, Index b) {
    if (!choices.is_unknown(a, b)) ceiling = std::min(ceiling, std::max({wins(a, b), wins(b, a), tie(a, b)}));
  });
  if (auto ranks = ranks_clearing(choices, ceiling, all)) return {std::move(*ranks), ceiling};

  List<double> floors;
  for_each_pair(choices.count, [&](Index a, Index b) {
    for (const double p : {wins(a, b), wins(b, a), tie(a, b)}) {
      if (p > 0 && p < ceiling) floors.push_back(p);
    }
  });
  return highest_floor(std::move(floors), quantile, choices, budget,
                       [&](double floor) { return Clearance{ranks_clearing(choices, floor, all)}; });
}

/// The greatest floor that the ranks' probabilities can clear under precedences.
inline Bottleneck rank_bottleneck(const Choices& choices, WorkBudget& budget) {
  constexpr double share_of_each_try = 0.1;
  const RowMatrix& rai = *choices.rai;
  double ceiling = 1;
  for (Index a = 0; a < choices.count; ++a) ceiling = std::min(ceiling, rai.row(a).maxCoeff());
  List<double> floors(rai.data(), rai.data() + rai.size());
  std::erase_if(floors, [&](double p) { return p == 0 || p > ceiling; });
  return highest_floor(std::move(floors), 0.5, choices, budget, [&](double floor) {
    const RankScores faults = choices.scored([&](double p, double) { return p < floor ? -1.0 : 0.0; });
    WorkBudget part = budget.portion(share_of_each_try);
    Found found = best_respecting(faults, *choices.given, choices.ties, part);
    const double total = faults.total(found.ranks);
    if (total == 0) return Clearance{std::move(found.ranks)};
    return Clearance{std::nullopt, std::round(total + found.gap) < 0};
  });
}

inline Bottleneck bottleneck(const Choices& choices, WorkBudget& budget) {
  if (choices.pwi != nullptr) return pair_bottleneck(choices, budget);
  return choices.given != nullptr ? rank_bottleneck(choices, budget)
                                  : bottleneck_assignment(*choices.rai, budget);
}

}  // namespace rankwise::detail::ordering
