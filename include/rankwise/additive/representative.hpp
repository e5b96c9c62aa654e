#pragma once

#include <optional>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/polytope/centres.hpp"

namespace rankwise {

struct Representative : Valuation {
  /// The least margin of any strict row, or nothing if there is none. It is at most 0 if the statements are
  /// inconsistent; where even the weak ones and equalities cannot hold, it is minus their largest violation.
  std::optional<double> slack;
};

namespace detail {

/// Rows that must hold by a common slack: the strict ones, or else all the statements' rows, equalities both
/// ways.
template <class Visit>
void for_each_slack_row(const AdditiveProblem& problem, bool relax_all, const Visit& visit) {
  for (PreferenceRow row : problem.rows()) {
    const bool has_slack = relax_all || row.sense == Sense::strict;
    visit(row, has_slack);
    if (row.sense != Sense::equal) continue;
    for (lp::Term& term : row.terms) term.coefficient = -term.coefficient;
    row.value = -row.value;
    visit(row, has_slack);
  }
}

/// The greatest common slack, which is infinite if no row has one. Nothing if the other rows cannot hold.
inline std::optional<double> widest_slack(const AdditiveProblem& problem, bool relax_all) {
  lp::Model model = problem.model_polytope().program();
  const bool any_slack = relax_all || problem.has_strict_rows();
  const Index slack = model.add_variable(any_slack ? lp::unrestricted : lp::exactly(0));
  for_each_slack_row(problem, relax_all, [&](PreferenceRow row, bool has_slack) {
    if (has_slack) row.terms.push_back({slack, -1});
    model.add_row(std::move(row.terms), lp::at_least(row.value));
  });
  model.set_objective(lp::Goal::maximize, {{slack, 1}});
  const lp::Result widest = lp::solve(std::move(model));
  if (!widest.solved_or_infeasible("the representative's slack")) return std::nullopt;
  return any_slack ? widest.objective() : infinity;
}

}  // namespace detail

/// The function that meets the strict statements by the widest common slack, even if that is negative.
/// Where many do, it is their analytic centre, so it does not depend on the order of anything.
template <class = void>
Representative representative(const AdditiveProblem& problem) {
  std::optional<double> slack = detail::widest_slack(problem, false);
  const bool relax_all = !slack;
  if (relax_all) slack = detail::widest_slack(problem, true);
  if (!slack) throw SolverError{"the solver found no representative function"};

  Polytope face = problem.model_polytope();
  detail::for_each_slack_row(problem, relax_all, [&](const PreferenceRow& row, bool has_slack) {
    face.add_at_least(row.terms, row.value + (has_slack ? *slack : 0));
  });
  if (*slack == infinity) slack.reset();
  if (slack && std::abs(*slack) < 1e-14) slack = 0;
  Vector theta = analytic_centre(face);
  for (double& parameter : theta) parameter = std::abs(parameter) < 1e-14 ? 0 : parameter;
  return {problem.valuation(std::move(theta)), slack};
}

}  // namespace rankwise
