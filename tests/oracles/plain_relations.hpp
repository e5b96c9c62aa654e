#pragma once

#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/relation.hpp"
#include "rankwise/lp/solver.hpp"

// The textbook formulation of robust ordinal regression: one cold program for each pair and relation.
namespace rankwise::oracle {

/// Maximises the ε by which the problem's strict rows, and the strict ones of `extra`, hold.
/// Only statements for which `keep` is true count.
template <class Keep>
bool can_hold(const AdditiveProblem& problem, const List<PreferenceRow>& extra, const Keep& keep) {
  lp::Model model = problem.model_polytope().program();
  const Index epsilon = model.add_variable(lp::at_most(1));
  const auto add = [&](PreferenceRow row) {
    if (row.sense == Sense::strict) row.terms.push_back({epsilon, -1});
    model.add_row(row.terms, row.bounds());
  };
  for (const PreferenceRow& row : problem.rows()) {
    if (row.statement == PreferenceRow::structural || keep(row.statement)) add(row);
  }
  for (const PreferenceRow& row : extra) add(row);
  model.set_objective(lp::Goal::maximize, {{epsilon, 1}});
  const lp::Result widest = lp::solve(std::move(model));
  return widest.solved_or_infeasible("a textbook program") && widest.objective() > 1e-10;
}

inline bool can_hold(const AdditiveProblem& problem, const List<PreferenceRow>& extra = {}) {
  return can_hold(problem, extra, [](Index) { return true; });
}

inline bool plainly_necessary(const AdditiveProblem& problem, Index a, Index b) {
  return !can_hold(problem, {problem.comparison(b, Sense::strict, a)});
}

inline bool plainly_possible(const AdditiveProblem& problem, Index a, Index b) {
  return can_hold(problem, {problem.comparison(a, Sense::weak, b)});
}

}  // namespace rankwise::oracle
