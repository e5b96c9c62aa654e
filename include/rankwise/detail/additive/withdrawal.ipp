#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/additive/withdrawal.hpp"
#include "rankwise/detail/additive/pair_judge.hpp"
#include "rankwise/detail/additive/pair_search.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// Calls holds(upper, lower) for each leader against each alternative after it, until that is false.
template <class Holds>
bool all_leads(const List<Index>& leaders, Index alternatives, const Holds& holds) {
  List<bool> is_after(alternatives, true);
  for (const Index upper : leaders) {
    is_after[upper] = false;
    for (Index lower = 0; lower < alternatives; ++lower) {
      if (is_after[lower] && !holds(upper, lower)) return false;
    }
  }
  return true;
}

/// Whether the leaders keep their places under every function of the set. If the watch stops the search, it
/// is false only where a function was found that shows it.
inline bool keep_their_places(const CompatibleSet& set, const List<Index>& leaders, Watch& watch) {
  const ValueBounds bounds{View{set}};
  const bool closure_decides = set.is_convex() && set.problem().options().min_margin == 0;
  PairJudge judge{set, bounds.rows()};
  std::optional<PairSearch> search;
  return all_leads(leaders, bounds.count(), [&](Index upper, Index lower) {
    if (!bounds.view().can_be_certain(upper, lower)) return false;
    if (!watch.keep_going("withdrawals", 0) ||
        !judge.can_lose(ValueBounds::least(upper), bounds.greatest(lower)))
      return true;
    if (closure_decides) return false;
    if (!search) search.emplace(bounds);
    return !search->can_be(lower, Sense::strict, upper, watch).value_or(false);
  });
}

inline bool keep_their_places(const AdditiveProblem& problem, const List<Index>& leaders, Watch& watch) {
  const auto dominates = [&](Index upper, Index lower) {
    return problem.least_in_model(problem.difference(upper, lower)) >= 0;
  };
  if (!problem.table().has_distributions() && all_leads(leaders, problem.alternatives(), dominates))
    return true;
  try {
    return keep_their_places(CompatibleSet{problem, {{.time_limit = 0}}}, leaders, watch);
  } catch (const InconsistentStatements&) {
    return keep_their_places(CompatibleSet{problem.with(Statements{})}, leaders, watch);
  }
}

/// Where a marginal function can be any monotone one, it can be flat beyond the other rows' values. So taking
/// out a row lets in no new function.
inline bool ranges_are_immaterial(const AdditiveProblem& problem) {
  const auto has_any_shape = [](const Criterion& criterion) {
    return criterion.scale.shape == Shape::any && !criterion.has_rule();
  };
  return problem.model_name() == "general" && problem.has_marginals() &&
         !problem.table().tree().has_weights() && !problem.options().strictly_monotone &&
         !problem.table().has_distributions() &&
         std::ranges::all_of(problem.table().criteria(), has_any_shape);
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE AdditiveProblem withdraw(const AdditiveProblem& problem, Index row) {
  Table rest = problem.table().without(List<Index>{row});
  if (problem.rank_rows().empty()) return problem.with(std::move(rest));
  Statements eased;
  for (Statement statement : problem.statements()) {
    for (Claim& claim : statement.claims) {
      if (auto* rank = std::get_if<RankRequirement>(&claim)) rank->best = std::max<Index>(1, rank->best - 1);
    }
    eased.add(std::move(statement));
  }
  return problem.with(std::move(eased)).with(std::move(rest));
}

RANKWISE_INLINE Withdrawals test_withdrawals(const CompatibleSet& set, const List<Index>& leaders,
                                             const RobustOptions& options) {
  const AdditiveProblem& problem = set.problem();
  for (const Index leader : leaders) {
    if (leader < 0 || leader >= problem.alternatives()) detail::refuse("the table has no row ", leader);
  }
  Watch watch{options.control};
  Withdrawals found;
  if (detail::ranges_are_immaterial(problem)) return found;
  for (const Index row : problem.rows_that_set_scales()) {
    List<Index> others;
    for (const Index leader : leaders) {
      if (leader != row) others.push_back(leader > row ? leader - 1 : leader);
    }
    if (others.empty()) continue;
    if (!watch.keep_going("withdrawals", detail::share(row, problem.alternatives()))) break;
    if (!detail::keep_their_places(withdraw(problem, row), others, watch)) found.hangs_on.push_back(row);
  }
  found.stopped = watch.stopped();
  return found;
}

RANKWISE_INLINE Withdrawals test_withdrawals(const CompatibleSet& set, const Labels& leaders,
                                             const RobustOptions& options) {
  List<Index> rows;
  for (const std::string& name : leaders) rows.push_back(set.problem().table().alternatives().index_of(name));
  return test_withdrawals(set, rows, options);
}

}  // namespace rankwise
