#pragma once

#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/relation.hpp"
#include "rankwise/lp/solver.hpp"

// The textbook formulation of robust ordinal regression: one cold program for each pair and relation.
namespace rankwise::oracle {

/// Maximises the ε by which the strict rows hold, within what the model allows.
inline bool rows_can_hold(const AdditiveProblem& problem, List<PreferenceRow> rows,
                          const lp::Options& options = {}) {
  lp::Model model = problem.model_polytope().program();
  const Index epsilon = model.add_variable(lp::at_most(1));
  for (PreferenceRow& row : rows) {
    if (row.sense == Sense::strict) row.terms.push_back({epsilon, -1});
    model.add_row(std::move(row.terms), row.bounds());
  }
  model.set_objective(lp::Goal::maximize, {{epsilon, 1}});
  const lp::Result widest = lp::solve(std::move(model), options);
  return widest.solved_or_infeasible("a textbook program") && widest.objective() > 1e-10;
}

/// The same for the problem's rows and `extra`. Only statements for which `keep` is true count.
template <class Keep>
bool can_hold(const AdditiveProblem& problem, const List<PreferenceRow>& extra, const Keep& keep) {
  List<PreferenceRow> rows;
  for (const PreferenceRow& row : problem.rows()) {
    if (row.statement == PreferenceRow::structural || keep(row.statement)) rows.push_back(row);
  }
  rows.insert(rows.end(), extra.begin(), extra.end());
  return rows_can_hold(problem, std::move(rows));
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
