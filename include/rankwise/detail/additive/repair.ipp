#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/additive/consistency.hpp"
#include "rankwise/additive/repair.hpp"
#include "rankwise/detail/additive/consistency.hpp"
#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/additive/repair_seed.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// The least and greatest of each variable over a region's closure, or nothing where that would not pay.
inline List<Interval> box_around(const Region& region, Index questions) {
  const Index variables = region.base.variables().count();
  if (questions < 2 * variables) return {};
  lp::Solver solver{region.closure()};
  List<Interval> box;
  for (Index k = 0; k < variables; ++k) {
    const lp::Result least = solver.optimize(lp::Goal::minimize, {{k, 1}});
    const lp::Result greatest = solver.optimize(lp::Goal::maximize, {{k, 1}});
    if (!least.optimal() || !greatest.optimal()) return {};
    box.push_back({least.objective(), greatest.objective()});
  }
  return box;
}

/// Puts back each dropped statement that the rest leave room for.
inline List<Index> without_needless_drops(const AdditiveProblem& problem, Region region,
                                          const List<Rows>& bundles, List<Index> dropped, Watch& watch) {
  if (!problem.rank_rows().empty() || watch.stopped() != Stopped::no) return dropped;
  for (Index i = 0; i < bundles.count(); ++i) {
    if (!std::ranges::binary_search(dropped, i))
      region.rows.insert(region.rows.end(), bundles[i].begin(), bundles[i].end());
  }
  const List<Interval> box = box_around(region, dropped.count());
  const auto is_out_of_reach = [&](const PreferenceRow& row) {
    double greatest = 0;
    for (const auto& [k, coefficient] : row.terms)
      greatest += std::max(coefficient * box[k].low, coefficient * box[k].high);
    return greatest < row.value - tolerance::integer_program * row.scale();
  };
  List<Index> near;
  List<Rows> near_bundles;
  for (const Index i : dropped) {
    if (!box.empty() && std::ranges::any_of(bundles[i], is_out_of_reach)) continue;
    near.push_back(i);
    near_bundles.push_back(bundles[i]);
  }
  RowProbe probe{region, near_bundles};
  List<bool> kept(near.count(), false);
  for (Index k = 0; k < near.count() && watch.keep_going("repair", 1); ++k) {
    kept[k] = true;
    kept[k] = probe.check(kept).point.has_value();
    if (kept[k]) std::erase(dropped, near[k]);
  }
  return dropped;
}

/// The options that hold under the best function that a random search finds. Nothing unless θ is all that
/// varies, on the simplex, and there are so many options that the exact search may not finish.
inline std::optional<Selection> sampled_selection(const AdditiveProblem& problem,
                                                  const SelectionProblem& selection, Watch& watch) {
  constexpr Index few_options = 60;
  const Region& region = selection.region;
  if (selection.options.count() <= few_options || !problem.has_marginals() || !selection.quotas.empty() ||
      region.base.variables().count() != problem.parameters())
    return std::nullopt;
  Rows required;
  for (const PreferenceRow& whole : region.rows) {
    for (const PreferenceRow& row : whole.inequalities()) required.push_back(row);
  }
  Rows optional;
  for (const SelectionProblem::Option& option : selection.options) {
    for (const PreferenceRow& row : option.rows) {
      if (row.sense != Sense::equal) optional.push_back(row);
    }
  }
  std::optional<Vector> start = RowProbe{region, {}}.check({}).point;
  if (!start || optional.empty()) return std::nullopt;
  Selection found{{}, FewestBrokenWalk{required, optional, std::move(*start)}.run(watch)};
  const auto holds = [&](const PreferenceRow& row) {
    return clearly_holds(row, found.point, region.min_margin);
  };
  if (!std::ranges::all_of(region.rows, holds)) return std::nullopt;
  for (const SelectionProblem::Option& option : selection.options) {
    found.chosen.push_back(std::ranges::all_of(option.rows, holds));
    found.worth += found.chosen.back() ? option.worth : 0;
  }
  return found;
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
  std::optional<Selection> sampled = sampled_selection(problem, selection, watch);
  while (found.repairs.count() < options.most && found.stopped == Stopped::no && !found.complete) {
    detail::WorkBudget budget{watch, "search",
                              options.work_limit.value_or(detail::default_repair_work(bundles))};
    // The exact search needs a program for each dropped statement before it has any repair at all.
    const bool is_hopeless = sampled && budget.left() < statement_of.count() - sampled->worth;
    const SelectionResult result =
        is_hopeless ? SelectionResult{sampled, statement_of.count() - (problem.widest_margin() ? 0 : 1)}
                    : selector.run(budget, sampled);
    sampled.reset();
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
