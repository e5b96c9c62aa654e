#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/additive/withdrawal.hpp"
#include "rankwise/detail/additive/first_place_search.hpp"

namespace rankwise::detail {

/// Whether another alternative is necessarily at least as good as a, and sometimes better.
inline bool is_outdone(const CompatibleSet& set, const RobustRelations& robust,
                       const List<bool>& is_below_another, Index a) {
  // Rank requirements and fixed margins make ties of their own, which a stopped run may not have found yet.
  const bool ties_are_known =
      robust.stopped == Stopped::no || (set.is_convex() && set.problem().options().min_margin == 0);
  const Index count = robust.necessary.size();
  if (robust.possible.count_in_row(a) < count) return true;
  const bool may_be_outdone = ties_are_known && is_below_another[a];
  for (Index b = 0; b < count && may_be_outdone; ++b) {
    if (robust.necessary.strictly(b, a)) return true;
  }
  return false;
}

/// Who was first in a sample, or is known from the ranges to be able to be or not, needs no search.
inline List<std::optional<bool>> known_to_be_first(const Analysis& analysis, bool samples_show_it) {
  List<std::optional<bool>> known(analysis.table.rows());
  if (analysis.ranges) known = analysis.ranges->potentially_optimal;
  if (!samples_show_it) return known;
  const RankAcceptability& rai = analysis.smaa->rank_acceptability;
  for (Index k = 0; k < rai.alternatives.count(); ++k) {
    std::optional<bool>& own = known[analysis.table.alternatives().index_of(rai.alternatives[k])];
    if (!own && rai(k, 0) > 0) own = true;
  }
  return known;
}

/// Those of `order` that are contenders, or are not ruled out within about a second's work.
inline List<Index> contenders_of(const CompatibleSet& set, const Analysis& analysis, const List<Index>& order,
                                 bool samples_show_firsts, Watch& watch, Stopped& stopped) {
  // A program costs about as much as a fixed number of parameters more than it has.
  constexpr std::int64_t programs_times_parameters = 500'000;
  constexpr std::int64_t overhead_in_parameters = 90;
  const RobustRelations& robust = *analysis.robust;
  const ValueBounds bounds{View{set}};
  FirstPlaceSearch search{bounds, robust, front_runners(set, robust.necessary)};
  WorkBudget budget{watch, "contenders",
                    programs_times_parameters / (overhead_in_parameters + set.problem().parameters())};
  const List<bool> is_below_another = below_another(robust.necessary);
  const List<std::optional<bool>> known = known_to_be_first(analysis, samples_show_firsts);
  List<Index> contenders;
  for (const Index a : order) {
    if (is_outdone(set, robust, is_below_another, a)) continue;
    std::optional<bool> can_be_first = known[a];
    if (!can_be_first) can_be_first = search.can_be_first(a, budget);
    if (!can_be_first) stopped = budget.reason();
    if (can_be_first.value_or(true)) contenders.push_back(a);
  }
  return contenders;
}

/// The verdict of an analysis that has the relations. `samples_show_firsts` says that its odds are there, and
/// rank the whole table with no threshold of indifference.
inline Conclusion conclude(const CompatibleSet& set, const Analysis& analysis, bool samples_show_firsts,
                           const Control& control) {
  Watch watch{control};
  const RobustRelations& robust = *analysis.robust;
  const Names& names = analysis.table.alternatives();
  const List<Index> order = analysis.order();
  List<Index> contenders = order;
  std::erase_if(contenders, [&](Index a) { return robust.necessary.count_in_row(a) < names.count(); });
  Conclusion verdict;
  verdict.unbeaten = !contenders.empty();
  if (!verdict.unbeaten) {
    verdict.stopped = robust.stopped;
    contenders = contenders_of(set, analysis, order, samples_show_firsts, watch, verdict.stopped);
  }
  for (const Index a : contenders) verdict.contenders.push_back(names[a]);

  // One function can put first an alternative that only ties there, which a ranking from the odds cannot.
  const bool follows_odds = samples_show_firsts || analysis.scores.has_value();
  const Index first = contenders.empty() || (follows_odds && !verdict.unbeaten) ? order[0] : contenders[0];
  Index leader = first;
  for (Index a = 0; a < names.count(); ++a) {
    const bool always_ties = robust.necessary(a, first) && robust.necessary(first, a);
    const bool is_as_sure = !verdict.unbeaten || robust.necessary.count_in_row(a) == names.count();
    if (always_ties && is_as_sure && names[a] < names[leader]) leader = a;
  }
  verdict.leader = names[leader];
  if (!verdict.unbeaten) return verdict;

  const Withdrawals withdrawals = test_withdrawals(set, List<Index>{leader}, {watch.remaining()});
  for (const Index row : withdrawals.hangs_on) verdict.hangs_on.push_back(names[row]);
  verdict.stopped = withdrawals.stopped;
  verdict.certain = withdrawals.hangs_on.empty() && withdrawals.stopped == Stopped::no;
  return verdict;
}

}  // namespace rankwise::detail
