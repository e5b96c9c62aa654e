#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/additive/consistency.hpp"
#include "rankwise/additive/repair.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// Puts back each dropped statement that the rest leave room for.
inline List<Index> without_needless_drops(const AdditiveProblem& problem, const Region& region,
                                          const List<Rows>& bundles, List<Index> dropped, Watch& watch) {
  if (!problem.rank_rows().empty()) return dropped;
  RowProbe probe{region, bundles};
  List<bool> kept(problem.statements().count(), true);
  for (const Index i : dropped) kept[i] = false;
  std::erase_if(dropped, [&](Index i) {
    kept[i] = true;
    const bool has_room = watch.keep_going("repair", 1) && probe.check(kept).point;
    kept[i] = has_room;
    return has_room;
  });
  return dropped;
}

/// A few seconds' worth of programs, each of which costs a fixed amount and the square of its rows.
inline std::int64_t default_repair_work(const List<Rows>& bundles) {
  constexpr std::int64_t total_cost = 200'000'000;
  constexpr std::int64_t fixed_cost = 40'000;
  std::int64_t rows = 0;
  for (const Rows& bundle : bundles) rows += bundle.count();
  return total_cost / (fixed_cost + rows * rows);
}

RANKWISE_INLINE Repairs repairs_within(const AdditiveProblem& problem, const Region& region,
                                       const List<Rows>& bundles, const RepairOptions& options) {
  if (options.most < 1)
    detail::refuse("the number of repairs to list must be at least 1, not ", options.most);
  Watch watch{options.control};
  const Statements& said = problem.statements();
  detail::SelectionProblem selection{region};
  List<Index> statement_of;
  List<std::optional<Index>> option_of(said.count());
  for (Index i = 0; const Rows& rows : bundles) {
    if (said[i].certain) {
      selection.region.rows.insert(selection.region.rows.end(), rows.begin(), rows.end());
    } else {
      option_of[i] = selection.add({rows, 1});
      statement_of.push_back(i);
    }
    ++i;
  }
  for (const RankRow& required : problem.rank_rows())
    detail::add_rank_quotas(selection, problem, required, option_of[required.statement]);

  Repairs found;
  detail::Selector selector{selection};
  while (found.repairs.count() < options.most && found.stopped == Stopped::no && !found.complete) {
    detail::WorkBudget budget{watch, "search",
                              options.work_limit.value_or(detail::default_repair_work(bundles))};
    const detail::SelectionResult result = selector.run(budget);
    if (!result.proved(selection)) found.stopped = budget.reason();
    found.complete = !result.best && found.stopped == Stopped::no;
    if (!result.best) break;
    List<Index> dropped;
    List<Index> dropped_options;
    for (Index option = 0; option < statement_of.count(); ++option) {
      if (result.best->chosen[option]) continue;
      dropped.push_back(statement_of[option]);
      dropped_options.push_back(option);
    }
    if (found.stopped != Stopped::no)
      dropped = detail::without_needless_drops(problem, region, bundles, std::move(dropped), watch);
    const bool smallest = dropped.count() <= statement_of.count() - result.bound;
    found.complete = dropped.empty();
    found.repairs.push_back({{std::move(dropped), said}, smallest});
    selection.quotas.push_back({std::move(dropped_options), 1});
  }
  return found;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE Repairs find_repairs(const AdditiveProblem& problem, const RepairOptions& options) {
  return detail::repairs_within(problem, detail::Region::of_model(problem),
                                detail::rows_by_statement(problem), options);
}

}  // namespace rankwise
