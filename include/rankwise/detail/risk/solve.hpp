#pragma once

#include <cstdint>
#include <utility>

#include "rankwise/detail/risk/limited_memory.hpp"

namespace rankwise::detail::elimination {

/// Sums out what is never seen, and then maximises over each decision and sums out what it saw, last to
/// first.
inline risk::Solution solve_without_forgetting(const Diagram& diagram, bool in_full, Resources& resources) {
  const risk::Network& network = diagram.network();
  const List<Index>& open = diagram.open();
  FactorGraph graph = diagram.graph(false, diagram.all_sights());
  for (Index turn = open.count() - 1; turn >= 0; --turn) {
    const Index stage = 2 * (open.count() - turn);
    for (const Index v : diagram.sights(open[turn])) graph.variables[v].stage = stage;
    graph.variables[open[turn]].stage = stage - 1;
    graph.variables[open[turn]].chosen = true;
    // It gets a rule even if nothing depends on it.
    graph.factors.push_back({network.family(open[turn]).last(1)});
  }
  const JoinPlan plan{graph};
  diagram.require_fit(plan);
  Lease lease{resources, plan.bytes(), plan.work()};
  JoinTree tree{plan, in_full};
  tree.charge(&lease);
  risk::Solution solution;
  read_total(diagram, tree, solution);
  if (!in_full) return solution;

  // The way up has fixed every choice. The way down only adds the figures, first decision first.
  solution.policy.reserve(open.size());
  for (Index t = plan.root(); t >= 0; --t) {
    if (!plan.is_choice(t)) continue;
    solution.policy.push_back(blank_rule(network, plan.steps()[t].removed, plan.variables(t)));
    solution.policy.back().choices = tree.choices(t);
  }
  Index turn = 0;
  try {
    read_marginals(diagram, plan, tree, solution, [&](Index t, const JoinTree::Masses& outside) {
      if (!plan.is_choice(t)) return;
      risk::Rule& rule = solution.policy[turn++];
      const JoinTree::Masses& inside = tree.inside(plan.steps()[t].left);
      list_situations(
          rule, [&](Index row, Index a) { return outside[row] * inside[row * rule.actions.count() + a]; });
    });
  } catch (const Interrupted&) {
    keep_only_policy(solution, resources.watch.stopped());
  }
  return solution;
}

/// Unless `in_full`, only the expected utility is found.
inline risk::Solution solve_diagram(Diagram& diagram, bool in_full, Resources& resources) {
  diagram.drop_irrelevant_sights();
  if (diagram.options().memory == risk::Memory::limited)
    return PolicySearch{diagram}.solve(in_full, resources);
  return solve_without_forgetting(diagram, in_full, resources);
}

/// Adds the posteriors of the nodes that bear on no decision, unless a limit prevents it.
inline void add_posteriors(const Diagram& diagram, risk::Solution& solution, Resources& resources) {
  PolicyGraph whole{diagram, solution.policy, true};
  const JoinPlan plan{whole.graph};
  if (!plan.fits(diagram.options().memory_limit)) return;
  Lease lease{resources, plan.bytes(), plan.work()};
  whole.follow(solution.policy);
  JoinTree tree{plan};
  tree.charge(&lease);
  try {
    risk::Solution fuller;
    read_marginals(diagram, plan, tree, fuller, [](Index, const auto&) {});
    solution.posteriors = std::move(fuller.posteriors);
  } catch (const Interrupted&) {
    solution.stopped = resources.watch.stopped();
  }
}

inline risk::Solution solve_network(const risk::Network& network, const risk::SolveOptions& options,
                                    Resources& resources) {
  Diagram diagram{network, options};
  risk::Solution solution = solve_diagram(diagram, true, resources);
  solution.order_assumed = options.memory == risk::Memory::no_forgetting && options.order.empty() &&
                           diagram.open().count() > 1 && !network.orders_its_decisions();
  const bool lacks_some = solution.posteriors.count() + solution.utilities.count() < network.count();
  if (options.all_posteriors && lacks_some) add_posteriors(diagram, solution, resources);
  return solution;
}

/// The threads that some solves of a network repay. Their true cost is known only once each is planned.
inline int threads_for(const risk::Network& network, Index solves, const Watch& watch) {
  constexpr std::int64_t nanoseconds_a_node = 5000;
  constexpr std::int64_t nanoseconds_an_entry = 10;
  std::int64_t nanoseconds = 0;
  for (const risk::Node& node : network.nodes())
    nanoseconds += nanoseconds_a_node + nanoseconds_an_entry * node.table.count();
  return threads_worth_starting(watch.threads(),
                                static_cast<double>(solves) * static_cast<double>(nanoseconds));
}

}  // namespace rankwise::detail::elimination
