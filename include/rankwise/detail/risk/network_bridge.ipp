#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/core/statement_parser.hpp"
#include "rankwise/detail/additive/row_probe.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/policy_finder_bridge.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/models/linear.hpp"
#include "rankwise/polytope/sample.hpp"
#include "rankwise/risk/network_bridge.hpp"

namespace rankwise::risk {

RANKWISE_INLINE Table utility_criteria(const Network& network) {
  List<Criterion> criteria;
  for (const Node& node : network.nodes()) {
    if (node.kind == NodeKind::utility) criteria.push_back(maximize(node.name, {.range = Interval{0, 1}}));
  }
  if (criteria.empty()) detail::refuse("the network has no utility nodes to weigh");
  limits::require(criteria.count(), limits::weighted_utility_nodes, "utility nodes to weigh");
  const Alternative placeholder{"the network", List<double>(criteria.count())};
  return {std::move(criteria), {placeholder}};
}

}  // namespace rankwise::risk

namespace rankwise::detail::elimination {

/// What the first open decision may see that matters to it, with the probability of each combination.
inline List<risk::FirstSituation> first_situations(Diagram diagram, Resources& resources) {
  const risk::Network& network = diagram.network();
  diagram.drop_irrelevant_sights();
  const Index first = diagram.open()[0];
  const List<Index>& seen = diagram.sights(first);
  const auto ask_for_evidence = [&](std::string_view cause) {
    refuse(quote(network[first].name), " sees ", quote(network[seen[0]].name), cause,
           "; give what it sees as evidence");
  };
  if (!seen.empty() && diagram.options().memory == risk::Memory::limited)
    ask_for_evidence(", which later decisions may forget");
  double rows = 1;
  for (const Index v : seen) rows *= static_cast<double>(network[v].states.count());
  if (rows > limits::first_situations)
    ask_for_evidence(concat(" and others, in over ", limits::first_situations, " combinations"));

  FactorGraph graph = diagram.graph(false, seen);
  graph.needs_rescaling = true;
  graph.factors.push_back({seen});
  const JoinPlan plan{graph};
  diagram.require_fit(plan);
  Lease lease{resources, plan.bytes(), plan.work()};
  JoinTree tree{plan};
  tree.charge(&lease);
  if (tree.total().probability == 0) refuse_evidence(diagram);
  const JoinTree::Masses masses = tree.outside_of_factor(graph.factors.count() - 1);
  risk::Rule rule = blank_rule(network, first, seen);
  rule.choices = List<Index>(masses.count());
  list_situations(rule, [&](Index row, Index) { return masses[row]; });
  List<risk::FirstSituation> all;
  for (const risk::Situation& situation : rule.situations) {
    all.push_back({{}, situation.probability});
    const Labels states = rule.seen(situation.row);
    for (Index k = 0; k < states.count(); ++k) all.back().seen.push_back({rule.given[k], states[k]});
  }
  return all;
}

/// Whether some compatible weights put `scores` ahead of all the rivals, or level with them if `sense` is
/// weak.
inline bool can_lead(const Region& region, const Vector& scores, const List<Vector>& rivals, Sense sense) {
  Rows rows;
  for (const Vector& rival : rivals) {
    const Vector lead =
        (scores - rival).unaryExpr([](double x) { return std::abs(x) < tolerance::tie ? 0 : x; });
    if (sense == Sense::strict ? lead.maxCoeff() <= 0 : lead.maxCoeff() < 0) return false;
    if (!lead.isZero(0)) rows.push_back({lp::terms_of(lead), sense, 0});
  }
  return RowProbe{region, List<Rows>(1, rows)}.check(List<bool>(1, true)).point.has_value();
}

/// An action that is always best is so under these weights too, and wins any tie there.
inline Index best_under(const Vector& weights, const List<List<Vector>>& policies,
                        const List<risk::ActionOdds>& actions) {
  Index best = 0;
  double highest = -infinity;
  for (Index a = 0; a < actions.count(); ++a) {
    if (actions[a].necessary) return a;
    for (const Vector& scores : policies[a]) {
      if (scores.dot(weights) > highest) best = a;
      highest = std::max(highest, scores.dot(weights));
    }
  }
  return best;
}

/// The largest 95% half-width of the actions' probabilities, from so many effective draws.
inline double largest_error(const List<risk::FirstSituation>& situations, double effective) {
  constexpr double deviations = 1.96;
  constexpr double missed_draws = 3;  // What a share of 0 or 1 could have missed.
  double largest = 0;
  for (const risk::FirstSituation& situation : situations) {
    for (const risk::ActionOdds& odds : situation.actions) {
      if (odds.necessary || !odds.possible) continue;
      largest =
          std::max({largest, deviations * std::sqrt(odds.probability * (1 - odds.probability) / effective),
                    missed_draws / effective});
    }
  }
  return std::min(1.0, largest);
}

/// `policies` holds those of each action, and `weights` a row for each draw.
inline void judge_actions(const List<List<Vector>>& policies, const Region& region, const Matrix& weights,
                          risk::FirstSituation& situation) {
  List<risk::ActionOdds>& actions = situation.actions;
  Matrix values = Matrix::Constant(weights.rows(), policies.count(), -infinity);
  Vector value(weights.rows());
  for (Index a = 0; a < policies.count(); ++a) {
    List<Vector> rivals;
    for (Index b = 0; b < policies.count(); ++b) {
      if (b != a) rivals.insert(rivals.end(), policies[b].begin(), policies[b].end());
    }
    actions[a].possible = std::ranges::any_of(
        policies[a], [&](const Vector& own) { return can_lead(region, own, rivals, Sense::weak); });
    actions[a].necessary = actions[a].possible && std::ranges::none_of(rivals, [&](const Vector& rival) {
                             return can_lead(region, rival, policies[a], Sense::strict);
                           });
    for (const Vector& scores : policies[a]) {
      value.setZero();
      for (Index j = 0; j < scores.size(); ++j) value += scores[j] * weights.col(j);
      values.col(a) = values.col(a).cwiseMax(value);
    }
  }
  situation.best = best_under(weights.colwise().mean(), policies, actions);
  const Vector best = values.rowwise().maxCoeff();
  for (Index a = 0; a < policies.count(); ++a) {
    const Vector wins = (values.col(a).array() >= best.array() - tolerance::tie).cast<double>();
    if (wins.sum() == 0) continue;
    actions[a].probability = wins.mean();
    Vector centre(weights.cols());
    for (Index j = 0; j < centre.size(); ++j) centre[j] = wins.dot(weights.col(j)) / wins.sum();
    actions[a].central_weights = std::move(centre);
  }
}

}  // namespace rankwise::detail::elimination

namespace rankwise::risk {

RANKWISE_INLINE FirstDecision first_decision(const Network& network, const Statements& statements,
                                             const FirstDecisionOptions& options) {
  namespace el = detail::elimination;
  el::Resources resources{options.solve.control, options.solve.memory_limit};
  Watch& watch = resources.watch;
  for (Index i = 0; i < statements.count(); ++i) {
    for (const Claim& claim : statements[i].claims) {
      if (!std::holds_alternative<WeightRelation>(claim))
        detail::refuse(statements.describe(i), ": a network takes statements on weights only");
    }
  }
  const CompatibleSet set{AdditiveProblem{utility_criteria(network), Linear{}, statements}};
  const el::Diagram diagram{network, options.solve};
  if (diagram.open().empty()) detail::refuse("no decision is open");
  const Node& first = network[diagram.open()[0]];
  const Samples weights = sample(
      set.polytope(),
      {.samples = options.samples, .seed = options.solve.seed, .control = {.threads = watch.threads()}});
  const double effective =
      std::min(weights.diagnostics.effective_samples, static_cast<double>(weights.samples));

  FirstDecision found{first.name, set.problem().table().criterion_names().labels(), {}, weights.samples};
  el::PolicyFinder finder{network, set, options.swing_weights, resources};
  const auto region = detail::Region::of_statements(set.problem());
  el::run_queries(1, 1, [&](Index) { found.situations = el::first_situations(diagram, resources); });
  const Index situations = found.situations.count();
  const Index actions = first.states.count();
  // Threads take whole situations, unless there are too few. Each action needs a solve for each weight.
  const int threads = el::threads_for(network, situations * actions * found.criteria.count(), watch);
  const bool by_situation = situations >= threads;
  el::run_queries(situations, by_situation ? threads : 1, [&](Index s) {
    if (!watch.keep_going("weights", detail::share(s, situations))) return;
    FirstSituation& situation = found.situations[s];
    List<List<Vector>> policies(actions);
    el::run_queries(actions, by_situation ? 1 : threads, [&](Index a) {
      SolveOptions given = options.solve;
      given.evidence.insert(given.evidence.end(), situation.seen.begin(), situation.seen.end());
      given.evidence.push_back({first.name, first.states[a]});
      policies[a] = finder.policies(given);
    });
    if (std::ranges::any_of(policies, [](const List<Vector>& own) { return own.empty(); })) return;
    for (const std::string& action : first.states) situation.actions.push_back({action});
    el::judge_actions(policies, region, weights.points, situation);
  });
  std::erase_if(found.situations, [](const FirstSituation& situation) { return situation.actions.empty(); });
  if (weights.dimension > 0) found.max_error = el::largest_error(found.situations, effective);
  found.mean_weights = weights.points.colwise().mean();
  found.multipliers = finder.multipliers(found.mean_weights);
  found.stopped = watch.stopped() == Stopped::no && finder.gave_up ? Stopped::work_limit : watch.stopped();
  found.exact = found.stopped == Stopped::no && finder.all_optimal;
  return found;
}

}  // namespace rankwise::risk
