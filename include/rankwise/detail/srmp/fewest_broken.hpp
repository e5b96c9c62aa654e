#pragma once

#include <map>
#include <utility>

#include "rankwise/detail/srmp/search.hpp"

namespace rankwise::srmp::detail {

/// Literals "at least 1, 2, ... of the inputs hold", up to `most`: a totalizer, in the direction that a bound
/// from above needs.
inline List<int> count_of(SatSolver& sat, const List<int>& inputs, Index most) {
  if (inputs.count() <= 1) return inputs;
  const auto middle = inputs.begin() + inputs.count() / 2;
  const List<int> left = count_of(sat, List<int>(inputs.begin(), middle), most);
  const List<int> right = count_of(sat, List<int>(middle, inputs.end()), most);
  List<int> sums(std::min(most, inputs.count()));
  for (int& sum : sums) sum = sat.add_variables();
  const auto at_least = [](const List<int>& side, Index n) {
    return n == 0 ? SatSolver::always : side[n - 1];
  };
  for (Index a = 0; a <= left.count(); ++a) {
    for (Index b = 0; b <= right.count() && a + b <= sums.count(); ++b)
      sat.add({-at_least(left, a), -at_least(right, b), at_least(sums, a + b)});
  }
  return sums;
}

/// For statements that a Search has proved to conflict: improves `best`, and returns a count of statements
/// that every model must break. It is the count that `best` breaks, unless the budget runs out.
///
/// This is core-guided MaxSAT (OLL): each core costs one statement, and is then replaced by "at most one of
/// these fails".
inline Index fewest_broken(Search& search, const Constraints& constraints, Candidate& best,
                           WorkBudget& budget) {
  constexpr std::int64_t conflicts_to_drop_member = 300;
  SatEngine& engine = search.engine();
  Index most = constraints.broken_by(best).count();
  Index least = 0;
  List<int> assumed = engine.selectors();
  std::map<int, int> looser;  // For "at most n of a core fail", the literal for n + 1.
  List<List<int>> waiting;    // Cores are relaxed only once no disjoint one is left, which keeps them small.
  while (std::max<Index>(least, 1) < most) {
    const Truth fits = engine.solve(assumed, budget);
    if (fits == Truth::unknown) break;
    if (fits == Truth::no) {
      bool minimal = true;
      const List<int>& core = waiting.emplace_back(
          search.shrink(engine.sat().core(assumed), budget, conflicts_to_drop_member, minimal));
      std::erase_if(assumed, [&](int literal) { return std::ranges::count(core, literal) > 0; });
      ++least;
      continue;
    }
    if (const Index broken = constraints.broken_by(engine.model()).count(); broken < most) {
      most = broken;
      best = engine.model();
    }
    if (waiting.empty()) break;
    for (List<int>& core : std::exchange(waiting, {})) {
      for (int& literal : core) {
        if (looser.contains(literal)) assumed.push_back(looser[literal]);
        literal = -literal;
      }
      const List<int> failures = count_of(engine.sat(), core, most + 1);
      if (failures.count() > 1) assumed.push_back(-failures[1]);
      for (Index n = 2; n < failures.count(); ++n) looser[-failures[n - 1]] = -failures[n];
    }
  }
  return std::max<Index>(least, 1);
}

}  // namespace rankwise::srmp::detail
