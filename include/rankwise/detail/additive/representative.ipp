#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/representative.hpp"
#include "rankwise/detail/additive/parameter_runs.hpp"
#include "rankwise/detail/additive/piece_search.hpp"
#include "rankwise/detail/additive/representative.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/polytope/centres.hpp"

namespace rankwise {

RANKWISE_INLINE Representative representative(const AdditiveProblem& problem) {
  const std::optional<detail::Rows> piece = detail::widest_piece(problem);
  std::optional<detail::ParameterRuns> runs;
  if (problem.rank_rows().empty() && detail::ParameterRuns::pay_for(problem)) runs.emplace(problem);
  const detail::Rows rows = runs ? runs->merged(problem.rows()) : piece.value_or(problem.rows());
  if (runs) {
    const auto centre =
        detail::widest_on_simplex(runs->count(), detail::margin_rows(rows, false), detail::Aim::optimum);
    // Only a program can tell a slack of 0 from one just beside it.
    if (centre && std::abs(centre->margin) > detail::tolerance::clear_gap)
      return {problem.valuation(runs->spread(centre->x)), centre->margin};
  }
  Polytope face = runs ? Polytope::simplex(runs->count()) : problem.model_polytope();
  auto widest =
      detail::widest_slack(face, rows, false, {.known_feasible = problem.widest_margin().has_value()});
  const bool relax_all = !widest;
  if (relax_all) widest = detail::widest_slack(face, rows, true);
  if (!widest) throw SolverError{"the solver found no representative function"};

  Vector theta = widest->theta;
  detail::for_each_slack_row(rows, relax_all, [&](const PreferenceRow& row, bool has_slack) {
    const double attained =
        -LinearConstraint{row.terms, 0}.slack(theta);  // Rounding must not empty the face.
    face.add_at_least(row.terms, std::min(attained, row.value + (has_slack ? widest->slack : 0)));
  });
  try {
    if (Vector centre = analytic_centre(face); face.contains(centre, detail::tolerance::clear_gap))
      theta = std::move(centre);
  } catch (const Error&) {
    // The face is thinner than rounding can resolve. The vertex that the solver found is optimal too.
  }
  if (runs) theta = runs->spread(theta);
  // Where the rank requirements cannot be met, they are left out, and the slack says that something is.
  double slack = std::abs(widest->slack) < detail::tolerance::noise ? 0 : widest->slack;
  if (!piece) slack = std::min(slack, 0.0);
  return {problem.valuation(std::move(theta)), slack == infinity ? std::nullopt : std::optional{slack}};
}

}  // namespace rankwise
