#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/risk/limited_memory.hpp"

namespace rankwise {
namespace detail::elimination {

/// Sums out what is never seen, and then maximises over each decision and sums out what it saw, last to
/// first.
inline risk::Solution solve_without_forgetting(const Diagram& diagram, bool in_full) {
  const risk::Network& network = diagram.network();
  const List<Index>& open = diagram.open();
  FactorGraph graph = diagram.graph(false, diagram.all_sights());
  for (Index turn = open.count() - 1; turn >= 0; --turn) {
    const Index stage = 2 * (open.count() - turn);
    for (const Index v : diagram.sights(open[turn])) graph.variables[v].stage = stage;
    graph.variables[open[turn]].stage = stage - 1;
    graph.variables[open[turn]].chosen = true;
    graph.factors.push_back(
        {network.family(open[turn]).last(1)});  // It gets a rule even if nothing depends on it.
  }
  const JoinPlan plan{graph};
  network.require_fit(plan, diagram.options().memory_limit);
  JoinTree tree{plan, in_full};
  risk::Solution solution;
  read_total(diagram, tree, solution);
  if (!in_full) return solution;

  solution.policy.reserve(open.size());
  read_marginals(diagram, plan, tree, solution, [&](Index t, const JoinTree::Masses& outside) {
    if (!plan.is_choice(t)) return;
    risk::Rule& rule =
        solution.policy.emplace_back(blank_rule(network, plan.steps()[t].removed, plan.variables(t)));
    rule.choices = tree.choices(t);
    const JoinTree::Masses& inside = tree.inside(plan.steps()[t].left);
    list_situations(
        rule, [&](Index row, Index a) { return outside[row] * inside[row * rule.actions.count() + a]; });
  });
  return solution;
}

/// Unless `in_full`, only the expected utility is found.
inline risk::Solution solve_diagram(Diagram& diagram, bool in_full, Watch& watch) {
  diagram.drop_irrelevant_sights();
  if (diagram.options().memory == risk::Memory::limited) return PolicySearch{diagram}.solve(in_full, watch);
  return solve_without_forgetting(diagram, in_full);
}

}  // namespace detail::elimination

namespace risk {

/// The policy with the maximum expected utility, each action's expected utility, and the posteriors.
///
///     const Solution best = solve(picnic, {.evidence = {{"Forecast", "dry"}}});
template <class = void>
Solution solve(const Network& network, const SolveOptions& options = {}) {
  namespace el = detail::elimination;
  Watch watch{options.control};
  el::Diagram diagram{network, options};
  Solution solution = el::solve_diagram(diagram, true, watch);
  solution.order_assumed = options.memory == Memory::no_forgetting && options.order.empty() &&
                           diagram.open().count() > 1 && !network.orders_its_decisions();
  if (options.all_posteriors && solution.posteriors.count() + solution.utilities.count() < network.count()) {
    el::PolicyGraph whole{diagram, solution.policy, true};
    if (const el::JoinPlan plan{whole.graph}; plan.fits(options.memory_limit)) {
      whole.follow(solution.policy);
      el::JoinTree tree{plan};
      el::read_marginals(diagram, plan, tree, solution, [](Index, const auto&) {});
    }
  }
  return solution;
}

}  // namespace risk
}  // namespace rankwise
