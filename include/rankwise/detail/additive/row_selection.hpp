#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "rankwise/detail/additive/quota_search.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/work_budget.hpp"

// Extreme ranks, rank requirements, repairs and the best Kendall's τ are all one question: which of some
// optional rows can hold together? This answers it once.
namespace rankwise::detail {

/// A QuotaSearch where that is quick, and otherwise a MIP with a binary for each option, and no big M. Each
/// of its picks goes to an exact linear program, which confirms it or names a core: options that cannot hold
/// together. A core becomes a cut. So no fixed margin decides anything, and it ran faster than the big-M form
/// on every model tried. The problem must outlive the selector.
class Selector {
 public:
  explicit Selector(const SelectionProblem& problem) : problem_{problem} {}

  /// May be called again after quotas were added to the problem. It keeps its cores.
  /// The budget counts linear programs and nodes. Two quick passes run even if it has no work left.
  /// It looks only for what beats `start`.
  SelectionResult run(WorkBudget& budget, std::optional<Selection> start = {}) {
    best_ = std::move(start);
    const Index none = problem_.least_worth - 1;
    if (std::optional<QuotaSearch> parts = QuotaSearch::of(problem_)) {
      WorkBudget first_try = budget.portion(0.5);
      QuotaSearch::Outcome outcome = parts->run({}, first_try, std::move(best_));
      best_ = std::move(outcome.best);
      if (outcome.is_complete) return {best_, best_ ? best_->worth : none};
    }
    if (!probe_) probe_.emplace(problem_.region, bundles_of(problem_));
    Index bound = 0;
    for (const auto& option : problem_.options) bound += option.worth;
    // These cores share no option, so each costs at least its cheapest.
    const auto worth_of = [&](Index option) { return problem_.options[option].worth; };
    for (const List<Index>& core : drop_until_feasible(Vector::Ones(count()), true, budget)) {
      if (core.empty()) return {{}, none};
      bound -= worth_of(std::ranges::min(core, {}, worth_of));
    }
    const auto beaten = [&] { return best_ ? best_->worth : none; };
    if (bound > beaten()) drop_until_feasible(Vector::Ones(count()), false, budget);
    if (bound <= beaten() || !budget.keep_going()) return {best_, std::max(bound, beaten())};

    const auto next_node = [&] {
      budget.spend(1);
      return budget.keep_going();
    };
    const lp::Result found = lp::solve(
        program(beaten() + 1), {.time_limit = budget.seconds_left(),
                                .lazy_rows = [&](const Vector& picks) { return cuts_for(picks, budget); },
                                .keep_going = next_node});
    if (found.limit() == lp::Limit::time) budget.may_finish(1);  // So that the watch knows of it.
    if (found.status() == lp::Status::infeasible) return {best_, beaten()};
    const double proved = std::min(found.bound().value_or(infinity), static_cast<double>(bound));
    return {best_, std::max(static_cast<Index>(std::floor(proved + tolerance::integer_program)), beaten())};
  }

  /// The same, with a budget of its own.
  SelectionResult run(Watch& watch, std::int64_t work_limit = no_work_limit) {
    WorkBudget budget{watch, "search", work_limit};
    return run(budget);
  }

 private:
  /// An option counts as picked from here on.
  static constexpr double almost_wholly = 0.9;
  /// Picks break a core if together they fall short of all its options by less than this.
  static constexpr double clearly_below_one = 0.99;

  static List<Rows> bundles_of(const SelectionProblem& problem) {
    List<Rows> bundles;
    for (const auto& option : problem.options) bundles.push_back(option.rows);
    return bundles;
  }

  Index count() const { return problem_.options.count(); }

  lp::Model program(Index least_worth) const {
    lp::Model model;
    lp::Terms worth;
    for (const auto& option : problem_.options)
      worth.push_back({model.add_binary(), static_cast<double>(option.worth)});
    for (const auto& [options, at_least, guard] : problem_.quotas) {
      lp::Terms terms;
      for (const Index option : options) terms.push_back({option, 1});
      if (guard) terms.push_back({*guard, -static_cast<double>(at_least)});
      model.add_row(std::move(terms), lp::at_least(guard ? 0 : static_cast<double>(at_least)));
    }
    for (const List<Index>& core : cores_) {
      lp::Row row = cut(core);
      model.add_row(std::move(row.terms), row.bounds);
    }
    model.add_row(worth, lp::at_least(static_cast<double>(least_worth)));
    model.set_objective(lp::Goal::maximize, std::move(worth));
    return model;
  }

  static lp::Row cut(const List<Index>& core) {
    lp::Row row{{}, lp::at_most(static_cast<double>(core.count() - 1))};
    for (const Index option : core) row.terms.push_back({option, 1});
    return row;
  }

  /// The known cores that the picks break or, if there are none, new ones.
  List<lp::Row> cuts_for(const Vector& picks, WorkBudget& budget) {
    List<lp::Row> cuts;
    for (const List<Index>& core : cores_) {
      double missing = 0;
      for (const Index option : core) missing += 1 - picks[option];
      if (missing < clearly_below_one) cuts.push_back(cut(core));
    }
    if (!cuts.empty()) return cuts;
    for (const List<Index>& core : drop_until_feasible(picks, false, budget)) cuts.push_back(cut(core));
    return cuts;
  }

  /// Tries the options that are picked almost wholly, and drops one of each core, or all, until the rest can
  /// hold. That gives a candidate, and the cores met on the way.
  List<List<Index>> drop_until_feasible(const Vector& picks, bool whole_cores, WorkBudget& budget) {
    List<List<Index>> met;
    List<bool> chosen(count());
    for (Index option = 0; option < count(); ++option) chosen[option] = picks[option] > almost_wholly;
    do {
      budget.spend(1);
      auto outcome = probe_->check(chosen);
      if (outcome.point) {
        offer(std::move(chosen), std::move(*outcome.point));
        break;
      }
      List<Index>& core = met.emplace_back(std::move(outcome.core));
      if (core.empty()) break;
      const auto priority = [&](Index option) {
        return picks[option] + (problem_.options[option].worth > 0 ? 0 : 1);
      };
      chosen[std::ranges::min(core, {}, priority)] = false;
      if (whole_cores) {
        for (const Index option : core) chosen[option] = false;
      }
      std::ranges::sort(core);
      cores_.insert(core);
    } while (budget.may_finish(0));
    return met;
  }

  void offer(List<bool> chosen, Vector point) {
    const auto is_met = [&](const SelectionProblem::Quota& quota) {
      return (quota.guard && !chosen[*quota.guard]) ||
             std::ranges::count_if(quota.options, [&](Index option) -> bool { return chosen[option]; }) >=
                 quota.at_least;
    };
    Index worth = 0;
    for (Index option = 0; option < count(); ++option)
      worth += chosen[option] ? problem_.options[option].worth : 0;
    if (worth >= (best_ ? best_->worth + 1 : problem_.least_worth) &&
        std::ranges::all_of(problem_.quotas, is_met)) {
      best_ = {std::move(chosen), std::move(point), worth};
    }
  }

  const SelectionProblem& problem_;
  std::optional<RowProbe> probe_;
  std::set<List<Index>> cores_;
  std::optional<Selection> best_;
};

}  // namespace rankwise::detail
