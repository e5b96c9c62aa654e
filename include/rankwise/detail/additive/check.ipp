#pragma once

#include <algorithm>

#include "rankwise/additive/check.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE Verdict check(const CompatibleSet& set, const Statement& statement,
                              const RobustOptions& options) {
  const AdditiveProblem& problem = set.problem();
  const AdditiveProblem asked = problem.with(Statements{}.add(statement));
  const detail::Rows rows = detail::rows_by_statement(asked)[0];
  Watch watch{options.control};
  bool all_proved = true;
  const auto can_hold = [&](const detail::Rows& extra, List<RankRow> ranks) {
    ranks.insert(ranks.end(), problem.rank_rows().begin(), problem.rank_rows().end());
    const auto [cell, proved] =
        detail::CellSearch{problem, detail::Region::of_statements(problem), ranks}.find(extra, watch);
    all_proved = all_proved && proved;
    return cell.has_value();
  };
  Verdict verdict{statement.text};
  if (const bool possible = can_hold(rows, asked.rank_rows()); all_proved) verdict.possible = possible;

  const auto row_can_fail = [&](const PreferenceRow& whole) {
    return std::ranges::any_of(whole.inequalities(),
                               [&](const PreferenceRow& row) { return can_hold({row.negated()}, {}); });
  };
  const auto rank_can_fail = [&](const RankRow& row) {
    const Index last = problem.alternatives();
    return (row.best > 1 && can_hold({}, {{row.alternative, 1, row.best - 1}})) ||
           (row.worst < last && can_hold({}, {{row.alternative, row.worst + 1, last}}));
  };
  const bool can_fail =
      std::ranges::any_of(rows, row_can_fail) || std::ranges::any_of(asked.rank_rows(), rank_can_fail);
  if (can_fail || all_proved) verdict.necessary = !can_fail;
  verdict.stopped = watch.stopped();
  return verdict;
}

}  // namespace rankwise
