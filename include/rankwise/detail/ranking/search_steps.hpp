#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/work_budget.hpp"
#include "rankwise/lp/solver.hpp"

// How the ranking searches spend their budget. A unit of work is a step of a few nanoseconds.
namespace rankwise::detail::ordering {

/// Iterated local search. improves(reach) jolts every item by up to `reach` places, descends, and says
/// whether that gained. It ends after `patience` failures in a row, or once is_done().
template <class Improves, class IsDone>
void jolt_while_gaining(RandomStream& random, int least_reach, Index patience, const WorkBudget& budget,
                        const Improves& improves, const IsDone& is_done) {
  constexpr Index doublings = 4;
  Index failures = 0;
  while (failures < patience && !is_done() && budget.keep_going())
    failures = improves(static_cast<double>(least_reach << random.below(doublings))) ? 0 : failures + 1;
}

/// Calls solve(number, its share of the budget) for parts of these sizes. The smallest go first, so that the
/// work which they leave goes to the largest.
template <class Solve>
void solve_smallest_first(const List<Index>& sizes, WorkBudget& budget, const Solve& solve) {
  List<Index> by_size = indices(sizes.count());
  std::ranges::sort(by_size, {}, [&](Index part) { return std::pair{sizes[part], part}; });
  Index waiting = sizes.count();
  for (const Index part : by_size) {
    WorkBudget own = budget.portion(share(1, waiting--));
    solve(part, own);
  }
}

/// Charges a solver's pivots to a budget.
class PivotMeter {
 public:
  /// What a solve or a node costs before its first pivot.
  static constexpr std::int64_t setup_pivots = 15;

  /// The first `prepaid` pivots are free.
  PivotMeter(const lp::Solver& solver, WorkBudget& budget, std::int64_t prepaid = 0)
      : solver_{solver}, budget_{budget}, paid_{solver.pivots() + prepaid} {}

  /// Pays for the pivots since the last call, and for `extra` more.
  void pay(std::int64_t extra = 0) {
    const std::int64_t now = std::max(paid_, solver_.pivots());
    budget_.spend(work_of_pivot() * (extra + now - std::exchange(paid_, now)));
  }

  /// The limits that keep one solve within the budget, if each node also takes `work_of_node`.
  lp::Options limits(std::int64_t work_of_node = 0) {
    constexpr std::int64_t most_pivots = 1'000'000;
    return {.time_limit = budget_.seconds_left(),
            .iteration_limit =
                std::min(paid_ - solver_.pivots() + budget_.left() / work_of_pivot() + 1, most_pivots),
            .keep_going = [this, work_of_node] {
              budget_.spend(work_of_node);
              pay(setup_pivots);
              return budget_.keep_going();
            }};
  }

 private:
  std::int64_t work_of_pivot() const {
    constexpr std::int64_t overhead = 200;
    return overhead + 2 * (solver_.model().rows().count() + solver_.model().variables().count());
  }

  const lp::Solver& solver_;
  WorkBudget& budget_;
  std::int64_t paid_;
};

}  // namespace rankwise::detail::ordering
