#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/control.hpp"
#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/minimal_subset.hpp"

namespace rankwise {
struct Repairs;
struct RepairOptions;
}  // namespace rankwise

namespace rankwise::detail {

/// Among thousands of statements that conflict, the first few mostly do already, and their programs are
/// small.
inline std::optional<List<Index>> early_obstacle(const Region& region, const List<Rows>& bundles,
                                                 Watch& watch) {
  constexpr Index first_try = 250;
  constexpr Index growth = 4;
  for (Index count = first_try; growth * count <= bundles.count(); count *= growth) {
    RowProbe probe{region, List<Rows>(bundles.begin(), bundles.begin() + count)};
    const auto cannot_hold = [&](const List<Index>& statements) {
      List<bool> chosen(count, false);
      for (const Index i : statements) chosen[i] = true;
      return !probe.check(chosen).point;
    };
    List<Index> core = probe.check(List<bool>(count, true)).core;
    std::ranges::sort(core);
    if (core.empty() || !cannot_hold(core)) continue;
    return minimal_subset(core, [&](const List<Index>& subset) {
      return watch.keep_going("conflict", 0) && cannot_hold(subset);
    });
  }
  return std::nullopt;
}

/// A minimal set of statements that cannot hold within a region, or nothing if all can. If the watch stops
/// the search, the set may be larger than it need be.
inline std::optional<List<Index>> minimal_obstacle(const AdditiveProblem& problem, const Region& region,
                                                   const List<Rows>& bundles, Watch& watch) {
  if (auto early = early_obstacle(region, bundles, watch)) return early;
  RowProbe probe{region, bundles};
  const auto mask_of = [&](const List<Index>& statements) {
    List<bool> chosen(bundles.count(), false);
    for (const Index i : statements) chosen[i] = true;
    return chosen;
  };
  const auto cannot_hold = [&](const List<Index>& statements, Watch& limit) {
    const List<bool> chosen = mask_of(statements);
    if (!probe.check(chosen).point) return true;
    List<RankRow> ranks = problem.rank_rows();
    std::erase_if(ranks, [&](const RankRow& row) { return !chosen[row.statement]; });
    if (ranks.empty()) return false;
    Region narrowed = region;
    for (const Index i : statements)
      narrowed.rows.insert(narrowed.rows.end(), bundles[i].begin(), bundles[i].end());
    const auto [piece, proved] = PieceSearch{problem, std::move(narrowed), ranks}.find({}, limit);
    return !piece && proved;
  };
  Watch unlimited{{}};  // Whether there is an obstacle at all is never left open.
  List<Index> suspects = indices(bundles.count());
  if (auto found = probe.check(mask_of(suspects)); !found.point) {
    std::ranges::sort(found.core);
    if (cannot_hold(found.core, unlimited)) suspects = std::move(found.core);
  } else if (problem.rank_rows().empty() || !cannot_hold(suspects, unlimited)) {
    return std::nullopt;
  }
  return minimal_subset(suspects, [&](const List<Index>& subset) {
    return watch.keep_going("conflict", 0) && cannot_hold(subset, watch);
  });
}

inline std::optional<List<Index>> minimal_obstacle(const AdditiveProblem& problem, const Region& region,
                                                   Watch& watch) {
  return minimal_obstacle(problem, region, rows_by_statement(problem), watch);
}

/// find_repairs() within a region that may have variables beyond θ, given each statement's rows.
Repairs repairs_within(const AdditiveProblem& problem, const Region& region, const List<Rows>& bundles,
                       const RepairOptions& options);

}  // namespace rankwise::detail
