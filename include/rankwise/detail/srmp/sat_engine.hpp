#pragma once

#include <bit>
#include <set>
#include <tuple>

#include "rankwise/detail/srmp/sat_variables.hpp"
#include "rankwise/detail/srmp/weights.hpp"

namespace rankwise::srmp::detail {

/// Decides exactly whether statements fit an SRMP model. The solver picks the profiles and an order on
/// coalitions; a linear program finds weights for that order, or the few comparisons that rule it out.
/// Statements come and go like a stack, and what was learned stays.
class SatEngine {
 public:
  explicit SatEngine(const Constraints& shape)
      : criteria_{shape.criteria}, steps_{shape.profiles}, profiles_{sat_, shape}, coalitions_{criteria_} {}

  /// Takes in the statements that it does not have yet. Returns false if the budget ran out first.
  bool catch_up(const Constraints& all, WorkBudget& budget) {
    while (selectors_.count() < all.statements) selectors_.push_back(sat_.add_variables());
    rows_ = all.rows;
    while (pairs_.count() < all.pairs.count()) {
      if (!budget.keep_going()) return false;
      encode(all.pairs[pairs_.count()]);
    }
    return true;
  }

  /// Forgets all but the first statements.
  void keep_first(Index statements) {
    for (; selectors_.count() > statements; selectors_.pop_back()) sat_.add({-selectors_.back()});
    for (; !pairs_.empty() && pairs_.back().pair.statement >= statements; pairs_.pop_back()) {
      for (const int variable : pairs_.back().own_variables) sat_.add({-variable});
    }
  }

  /// A statement is in force where its selector holds.
  const List<int>& selectors() const { return selectors_; }
  SatSolver& sat() { return sat_; }
  /// After solve() said yes: a model that meets each statement whose selector holds.
  const Candidate& model() const { return model_; }

  Truth solve(const List<int>& assumed, WorkBudget& budget) {
    while (true) {
      if (const Truth found = sat_.solve(assumed, budget); found != Truth::yes) return found;
      model_ = profiles_.read(sat_);
      if (find_weights()) return Truth::yes;
    }
  }

 private:
  /// A pair has a clause for each subset of the criteria on which it differs. Past these sizes, clauses are
  /// added only when a solution needs them.
  static constexpr int most_eager_criteria = 8;
  static constexpr Index most_eager_clauses = 2'000'000;

  struct Encoded {
    Pair pair;
    Split differing;
    bool is_lazy = false;
    /// By step: the comparison rests on this step, as the earlier ones may tie.
    int needed[limits::srmp_profiles + 1] = {};
    int separates[limits::srmp_profiles][limits::srmp_criteria] = {};
    List<int> own_variables = {};
    std::set<std::tuple<int, Coalition, Coalition>> added = {};
  };

  void encode(const Pair& pair) {
    Encoded& coded = pairs_.emplace_back(Encoded{pair, {}});
    const int selector = selectors_[pair.statement];
    const auto own_variable = [&] { return coded.own_variables.emplace_back(sat_.add_variables()); };
    coded.needed[0] = selector;
    for (int step = 1; step < steps_; ++step)
      coded.needed[step] = pair.sense == Sense::equal ? selector : own_variable();
    coded.needed[steps_] = pair.sense == Sense::strict ? -SatSolver::always : SatSolver::always;
    for (int j = 0; j < criteria_; ++j) {
      const auto [low, high] = std::minmax(pair.left.on[j], pair.right.on[j]);
      if (low == high) continue;
      (pair.left.on[j] == high ? coded.differing.left : coded.differing.right) |= 1U << j;
      for (int step = 0; step < steps_; ++step) {
        const int separates = coded.separates[step][j] = own_variable();
        const int low_reaches = profiles_.reached(sat_, step, j, low);
        const int high_reaches = profiles_.reached(sat_, step, j, high);
        sat_.add({-separates, -low_reaches});
        sat_.add({-separates, high_reaches});
        sat_.add({-selector, separates, low_reaches, -high_reaches});
      }
    }
    coded.is_lazy = std::popcount(coded.differing.left | coded.differing.right) > most_eager_criteria ||
                    sat_.clauses() > most_eager_clauses;
    for (int step = 0; step < steps_; ++step) {
      add_clauses(coded, step, {});
      for (int j = 0; j < criteria_; ++j) {
        if ((coded.differing.left >> j & 1U) != 0) add_clauses(coded, step, {1U << j, 0});
        if ((coded.differing.right >> j & 1U) != 0) add_clauses(coded, step, {0, 1U << j});
      }
      if (coded.is_lazy) continue;
      for_each_subset(coded.differing.left, [&](Coalition left) {
        for_each_subset(coded.differing.right, [&](Coalition right) {
          if (left != 0 && right != 0) add_clauses(coded, step, {left, right});
        });
      });
    }
  }

  /// If at most split.left speaks for a side and at least split.right against, the first must be heavy
  /// enough.
  void add_clauses(const Encoded& coded, int step, Split split) {
    const auto demand = [&](Coalition in_favour, Split sides, bool strict) {
      clause_ = {-coded.needed[step], strict ? coded.needed[step + 1] : -SatSolver::always,
                 coalitions_.literal(sat_, sides, strict)};
      for (Coalition rest = (in_favour & ~sides.left) | sides.right; rest != 0; rest &= rest - 1) {
        const int j = std::countr_zero(rest);
        clause_.push_back((sides.right >> j & 1U) != 0 ? -coded.separates[step][j]
                                                       : coded.separates[step][j]);
      }
      sat_.add(clause_);
    };
    demand(coded.differing.left, split, false);
    if (coded.pair.sense == Sense::equal) {
      demand(coded.differing.right, split.mirrored(), false);
    } else {
      demand(coded.differing.left, split, true);
    }
  }

  /// Completes the model with weights, or else adds clauses that exclude the solver's solution.
  bool find_weights() {
    std::set<std::tuple<Coalition, Coalition, bool>> demands;
    List<std::tuple<Encoded*, int, Split>> missing;
    for (Encoded& coded : pairs_) {
      for (int step = 0; step < steps_ && sat_.holds(coded.needed[step]); ++step) {
        const Split split = coded.pair.split_by(model_.cut[step]);
        if (split.right == 0 && split.left != 0) break;
        if (split.right == 0) continue;
        demands.emplace(split.left, split.right, !sat_.holds(coded.needed[step + 1]));
        if (coded.pair.sense == Sense::equal) demands.emplace(split.right, split.left, false);
        if (coded.is_lazy) missing.emplace_back(&coded, step, split);
      }
    }
    List<WeightRow> rows;
    for (const auto& [left, right, strict] : demands)
      rows.push_back(WeightRow::of({left, right}, strict ? Sense::strict : Sense::weak));
    std::ranges::copy_if(rows_, std::back_inserter(rows),
                         [&](const WeightRow& row) { return sat_.holds(selectors_[row.statement]); });
    const auto proof = fit_weights(rows, criteria_, model_);
    if (!proof) return true;

    for (const auto& [coded, step, split] : missing) {
      if (coded->added.emplace(step, split.left, split.right).second) add_clauses(*coded, step, split);
    }
    List<int> not_all;
    for (const Index r : *proof) {
      if (r >= std::ssize(demands)) {
        not_all.push_back(-selectors_[rows[r].statement]);
        continue;
      }
      const auto [left, right, strict] = *std::next(demands.begin(), r);
      not_all.push_back(-coalitions_.literal(sat_, {left, right}, strict));
    }
    sat_.add(not_all);
    return false;
  }

  int criteria_;
  int steps_;
  SatSolver sat_;
  ProfileVariables profiles_;
  CoalitionVariables coalitions_;
  List<int> selectors_;
  List<Encoded> pairs_;
  List<WeightRow> rows_;
  List<int> clause_;
  Candidate model_;
};

}  // namespace rankwise::srmp::detail
