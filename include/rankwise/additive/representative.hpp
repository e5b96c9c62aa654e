#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/cell_search.hpp"
#include "rankwise/polytope/centres.hpp"

namespace rankwise {

/// The one function that representative() chose, with its values and its ranking.
struct Representative : Valuation {
  /// The least margin of any strict row, or nothing if there is none. It is at most 0 if the statements are
  /// inconsistent; where even the weak ones and equalities cannot hold, it is minus their largest violation.
  std::optional<double> slack;
};

namespace detail {

/// Rows that must hold by a common slack: the strict ones, or else all, with equalities both ways.
template <class Visit>
void for_each_slack_row(const Rows& rows, bool relax_all, const Visit& visit) {
  for (const PreferenceRow& whole : rows) {
    for (const PreferenceRow& row : whole.inequalities()) visit(row, relax_all || row.sense == Sense::strict);
  }
}

struct WidestSlack {
  double slack = 0;  ///< Infinite if no row has one.
  Vector theta;
};

/// Nothing if the rows without a slack cannot hold.
inline std::optional<WidestSlack> widest_slack(const AdditiveProblem& problem, const Rows& rows,
                                               bool relax_all = false, const lp::Options& options = {}) {
  lp::Model model = problem.model_polytope().program();
  const bool any_slack = relax_all || std::ranges::count(rows, Sense::strict, &PreferenceRow::sense) > 0;
  const Index slack = model.add_variable(any_slack ? lp::unrestricted : lp::exactly(0));
  for_each_slack_row(rows, relax_all, [&](PreferenceRow row, bool has_slack) {
    if (has_slack) row.terms.push_back({slack, -1});
    model.add_row(std::move(row.terms), lp::at_least(row.value));
  });
  model.set_objective(lp::Goal::maximize, {{slack, 1}});
  const lp::Result widest = lp::solve(std::move(model), options);
  if (!widest.solved_or_infeasible("the representative's slack")) return std::nullopt;
  return WidestSlack{any_slack ? widest.objective() : infinity, widest.values().head(problem.parameters())};
}

/// The problem's rows, and those of the convex cell with the widest slack among all that meet the rank
/// requirements. Nothing if no cell does.
inline std::optional<Rows> widest_cell(const AdditiveProblem& problem) {
  if (problem.rank_rows().empty()) return problem.rows();
  Watch unlimited{{}};
  std::optional<Rows> widest;
  Region region = Region::of_statements(problem);
  while (const auto cell = CellSearch{problem, region}.find({}, unlimited).cell) {
    const auto found = widest_slack(problem, cell->rows);
    const bool is_wider = found && found->slack > region.min_margin - 5e-8;
    if (widest && !is_wider) break;  // Only rounding made it look so.
    widest = cell->rows;
    if (!found || found->slack == infinity) break;
    region.min_margin = std::max(found->slack, region.min_margin) + 1e-7;
  }
  return widest;
}

}  // namespace detail

/// The function that meets the strict statements by the widest common slack, even if that is negative.
/// Where many do, it is their analytic centre, so it does not depend on the order of anything.
template <class = void>
Representative representative(const AdditiveProblem& problem) {
  const std::optional<detail::Rows> cell = detail::widest_cell(problem);
  const detail::Rows& rows = cell ? *cell : problem.rows();
  auto widest = detail::widest_slack(problem, rows);
  bool relax_all = !widest;
  if (relax_all) widest = detail::widest_slack(problem, rows, true);
  if (relax_all && widest &&
      widest->slack >= -rounding_tolerance) {  // Rounding may have broken the weak rows.
    if (auto eased = detail::widest_slack(problem, rows, false, {.known_feasible = true})) {
      widest = std::move(eased);
      relax_all = false;
    }
  }
  if (!widest) throw SolverError{"the solver found no representative function"};

  Vector theta = widest->theta;
  Polytope face = problem.model_polytope();
  detail::for_each_slack_row(rows, relax_all, [&](const PreferenceRow& row, bool has_slack) {
    const double attained =
        -LinearConstraint{row.terms, 0}.slack(theta);  // Rounding must not empty the face.
    face.add_at_least(row.terms, std::min(attained, row.value + (has_slack ? widest->slack : 0)));
  });
  try {
    if (Vector centre = analytic_centre(face); face.contains(centre, 1e-7)) theta = std::move(centre);
  } catch (const Error&) {
    // The face is thinner than rounding can resolve. The vertex that the solver found is optimal too.
  }
  // Where the rank requirements cannot be met, they are left out, and the slack says that something is.
  double slack = std::abs(widest->slack) < 1e-14 ? 0 : widest->slack;
  if (!cell) slack = std::min(slack, 0.0);
  return {problem.valuation(std::move(theta)), slack == infinity ? std::nullopt : std::optional{slack}};
}

}  // namespace rankwise
