#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/additive/discriminating.hpp"
#include "rankwise/additive/representative.hpp"
#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/core/hasse.hpp"
#include "rankwise/detail/additive/representative.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"

namespace rankwise {

RANKWISE_INLINE DiscriminatingFunction discriminating_function(const CompatibleSet& set,
                                                               const RobustRelations& robust) {
  const AdditiveProblem& problem = set.problem();
  const Index n = problem.alternatives();
  detail::require_same_table(problem, robust);
  detail::Rows rows = detail::widest_cell(problem).value();
  const HasseDiagram diagram = hasse_diagram(robust.necessary);
  for (const auto& [upper, lower] : diagram.edges)
    rows.push_back(problem.comparison(diagram.nodes[upper][0], Sense::strict, diagram.nodes[lower][0]));

  lp::Solver solver{set.polytope().program()};
  const Index gap = solver.model().add_variable(lp::at_most(1));
  const Index spread = solver.model().add_variable(lp::at_least(0));
  // Few of the many rows bind, so only the most broken of each batch joins the program.
  const auto broken_rows = [&](const Vector& point, bool with_open_pairs) {
    const Vector theta = point.head(problem.parameters());
    List<lp::Row> broken;
    for (Index first = 0; first < rows.count(); first += 64) {
      const auto slack = [&](const PreferenceRow& row) {
        return -LinearConstraint{row.terms, row.value}.slack(theta) -
               (row.sense == Sense::strict ? point[gap] : 0);
      };
      PreferenceRow row = *std::ranges::min_element(
          rows.begin() + first, rows.begin() + std::min(first + 64, rows.count()), {}, slack);
      if (row.sense == Sense::strict) row.terms.push_back({gap, -1});
      broken.push_back({std::move(row.terms), lp::at_least(row.value)});
    }
    const Vector values = problem.features() * theta;
    const List<Index> order = detail::descending_order(values);
    for (Index k = 0; with_open_pairs && k < n; ++k) {
      const Index a = order[k];
      const auto b = std::find_if(order.rbegin(), order.rend() - k, [&](Index other) {
        return !robust.necessary(a, other) && !robust.necessary(other, a);
      });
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
  solver.model().set_variable_bounds(gap, lp::Bounds{widest - 10 * rounding_tolerance, widest});
  const Vector narrowest = optimum(lp::Goal::minimize, spread);
  const bool any_strict = std::ranges::count(rows, Sense::strict, &PreferenceRow::sense) > 0;
  return {problem.valuation(narrowest.head(problem.parameters())),
          any_strict ? std::optional{widest} : std::nullopt, narrowest[spread]};
}

}  // namespace rankwise
