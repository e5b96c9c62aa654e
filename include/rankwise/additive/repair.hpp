#pragma once

#include <optional>
#include <utility>

#include "rankwise/additive/consistency.hpp"

namespace rankwise {

struct RepairOptions {
  /// How many repairs to list.
  Index most = 5;
  /// Linear programs and nodes for each, as finding a smallest repair is NP-hard. Without it, a few seconds'
  /// worth.
  std::optional<Index> work_limit = {};
  Control control = {};
};

/// Statements whose removal makes the rest consistent.
struct Repair : StatementSet {
  /// Whether it is proved that no repair is smaller, other than those listed before it.
  bool smallest = false;
};

struct Repairs {
  /// In order of size, and none holds an earlier one. Consistent statements have just the empty repair.
  /// There is none if the statements marked as certain conflict among themselves.
  List<Repair> repairs;
  /// Whether there are no others.
  bool complete = false;
  Stopped stopped = Stopped::no;
};

namespace detail {

/// Puts back each dropped statement that the rest leave room for.
inline List<Index> without_needless_drops(const AdditiveProblem& problem, List<Index> dropped, Watch& watch) {
  if (!problem.rank_rows().empty()) return dropped;
  RowProbe probe{Region::of_model(problem), rows_by_statement(problem)};
  List<bool> kept(problem.statements().count(), true);
  for (const Index i : dropped) kept[i] = false;
  std::erase_if(dropped, [&](Index i) {
    kept[i] = true;
    return kept[i] = watch.keep_going("repair", 1) && probe.check(kept).point;
  });
  return dropped;
}

}  // namespace detail

/// A smallest repair, and then the other repairs in order of size.
inline Repairs find_repairs(const AdditiveProblem& problem, const RepairOptions& options = {}) {
  if (options.most < 1)
    detail::refuse("the number of repairs to list must be at least 1, not ", options.most);
  Watch watch{options.control};
  const Statements& said = problem.statements();
  detail::SelectionProblem selection{detail::Region::of_model(problem)};
  List<Index> statement_of;
  List<std::optional<Index>> option_of(said.count());
  for (Index i = 0; detail::Rows & rows : detail::rows_by_statement(problem)) {
    if (said[i].certain) {
      selection.region.rows.insert(selection.region.rows.end(), rows.begin(), rows.end());
    } else {
      option_of[i] = selection.add({std::move(rows), 1});
      statement_of.push_back(i);
    }
    ++i;
  }
  for (const RankRow& required : problem.rank_rows())
    detail::add_rank_quotas(selection, problem, required, option_of[required.statement]);

  const Index rows = problem.rows().count();
  Repairs found;
  detail::Selector selector{selection};
  while (found.repairs.count() < options.most && found.stopped == Stopped::no && !found.complete) {
    const detail::SelectionResult result =
        selector.run(watch, options.work_limit.value_or(200'000'000 / (40'000 + rows * rows)));
    if (!result.proved(selection))
      found.stopped = watch.stopped() == Stopped::no ? Stopped::work_limit : watch.stopped();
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
      dropped = detail::without_needless_drops(problem, std::move(dropped), watch);
    const bool smallest = dropped.count() <= statement_of.count() - result.bound;
    found.complete = dropped.empty();
    found.repairs.push_back({{std::move(dropped), said}, smallest});
    selection.quotas.push_back({std::move(dropped_options), 1});
  }
  return found;
}

}  // namespace rankwise
