#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/discriminating.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/core/hasse.hpp"
#include "rankwise/detail/additive/representative.hpp"
#include "rankwise/detail/additive/value_bounds.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise {

RANKWISE_INLINE DiscriminatingFunction discriminating_function(const CompatibleSet& set,
                                                               const RobustRelations& robust) {
  const AdditiveProblem& problem = set.problem();
  const Index n = problem.alternatives();
  detail::require_relations_of(robust.on_average ? View{set} : View::on_average(set), robust);
  if (robust.stopped != Stopped::no)
    detail::refuse("the discriminating function needs the whole necessary relation, but its run was stopped");
  const Relation& necessary = robust.on_average ? robust.on_average->necessary : robust.necessary;
  detail::Rows rows = detail::widest_piece(problem).value();
  const HasseDiagram diagram = hasse_diagram(necessary);
  for (const auto& [upper, lower] : diagram.edges)
    rows.push_back(problem.comparison(diagram.nodes[upper][0], Sense::strict, diagram.nodes[lower][0]));

  lp::Solver solver{set.polytope().program()};
  const Index gap = solver.model().add_variable(lp::at_most(1));
  const Index spread = solver.model().add_variable(lp::at_least(0));
  // Few of the many rows bind, so only the most broken of each batch joins the program.
  constexpr Index batch = 64;
  const auto broken_rows = [&](const Vector& point, bool with_open_pairs) {
    const Vector theta = point.head(problem.parameters());
    List<lp::Row> broken;
    for (Index first = 0; first < rows.count(); first += batch) {
      const auto slack = [&](const PreferenceRow& row) {
        return -LinearConstraint{row.terms, row.value}.slack(theta) -
               (row.sense == Sense::strict ? point[gap] : 0);
      };
      PreferenceRow row = *std::ranges::min_element(
          rows.begin() + first, rows.begin() + std::min(first + batch, rows.count()), {}, slack);
      if (row.sense == Sense::strict) row.terms.push_back({gap, -1});
      broken.push_back({std::move(row.terms), lp::at_least(row.value)});
    }
    if (!with_open_pairs) return broken;
    const Vector values = problem.feature_rows() * theta;
    const List<Index> order = detail::descending_order(values);
    for (Index k = 0; k < n; ++k) {
      const Index a = order[k];
      const auto b = std::find_if(order.rbegin(), order.rend() - k,
                                  [&](Index other) { return !necessary(a, other) && !necessary(other, a); });
      if (b == order.rend() - k || values[a] - values[*b] <= point[spread]) continue;
      broken.push_back({lp::terms_of(problem.difference(a, *b)), lp::at_most(0)});
      broken.back().terms.push_back({spread, -1});
    }
    return broken;
  };
  const auto optimum = [&](lp::Goal goal, Index variable) {
    const auto lazy_rows = [&](const Vector& point) { return broken_rows(point, variable == spread); };
    return solver.optimize(goal, {{variable, 1}}, {.lazy_rows = lazy_rows, .known_feasible = true})
        .expect_optimal("the discriminating function")
        .values();
  };
  const double widest = optimum(lp::Goal::maximize, gap)[gap];
  solver.model().set_variable_bounds(gap, lp::Bounds{widest - detail::tolerance::solver_step, widest});
  const Vector narrowest = optimum(lp::Goal::minimize, spread);
  const bool any_strict = std::ranges::count(rows, Sense::strict, &PreferenceRow::sense) > 0;
  return {problem.valuation(narrowest.head(problem.parameters())),
          any_strict ? std::optional{widest} : std::nullopt, narrowest[spread]};
}

}  // namespace rankwise
