#pragma once

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "rankwise/detail/risk/diagram.hpp"
#include "rankwise/detail/risk/join_tree.hpp"

// Turns rules into tables of probabilities, and an elimination's tables into a Solution.
namespace rankwise::detail::elimination {

/// A rule with its labels, and no choices yet.
inline risk::Rule blank_rule(const risk::Network& network, Index decision, const List<Index>& given) {
  risk::Rule rule{network[decision].name, network[decision].states, {}, {}, {}, {}};
  rule.given.reserve(given.size());
  rule.given_states.reserve(given.size());
  for (const Index v : given) {
    rule.given.push_back(network[v].name);
    rule.given_states.push_back(network[v].states);
  }
  return rule;
}

/// Lists a rule's rows that can occur. mass_of(row, action) is what the whole graph makes of that action
/// there.
template <class MassOf>
void list_situations(risk::Rule& rule, const MassOf& mass_of) {
  double total = 0;
  for (Index row = 0; row < rule.choices.count(); ++row) {
    const double probability = mass_of(row, rule.choices[row]).probability;
    if (probability == 0) continue;
    total += probability;
    List<double> utilities(rule.actions.count());
    for (Index a = 0; a < utilities.count(); ++a) utilities[a] = mass_of(row, a).expected_utility();
    rule.situations.push_back({row, probability, std::move(utilities)});
  }
  for (risk::Situation& situation : rule.situations) situation.probability /= total;
}

/// Lists all of a rule's rows without figures, for a run that was stopped before it reached them.
inline void list_all_rows(risk::Rule& rule) {
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  for (Index row = 0; row < rule.choices.count(); ++row)
    rule.situations.push_back({row, unknown, List<double>(rule.actions.count(), unknown)});
}

/// Leaves a solution with what it had before a stop interrupted the reading of its figures.
inline void keep_only_policy(risk::Solution& solution, Stopped stopped) {
  for (risk::Rule& rule : solution.policy) {
    if (rule.situations.empty()) list_all_rows(rule);
  }
  solution.utilities.clear();
  solution.stopped = stopped;
}

/// The solution of a run that was stopped before any policy was found.
inline risk::Solution no_solution(Stopped stopped) {
  risk::Solution nothing;
  nothing.meu = nothing.evidence_probability = std::numeric_limits<double>::quiet_NaN();
  nothing.optimal = false;
  nothing.stopped = stopped;
  return nothing;
}

/// A network in which each decision has become a chance node that follows a rule.
class PolicyGraph {
 public:
  /// `families` holds what each decision looks at, and then the decision. Tables come later, by follow().
  PolicyGraph(const Diagram& diagram, List<List<Index>> families, bool whole)
      : families_{std::move(families)}, tables_(families_.count()) {
    List<Index> seen;
    for (const List<Index>& family : families_) seen.insert(seen.end(), family.begin(), family.end());
    graph = diagram.graph(whole, seen);
    first_ = graph.factors.count();
    for (const List<Index>& family : families_) graph.factors.push_back({family});
  }
  PolicyGraph(const Diagram& diagram, const List<risk::Rule>& policy, bool whole)
      : PolicyGraph{diagram, families_of(diagram, policy), whole} {}
  PolicyGraph(const PolicyGraph&) = delete;
  PolicyGraph& operator=(const PolicyGraph&) = delete;

  Index factor(Index turn) const { return first_ + turn; }
  Index actions(Index turn) const { return graph.variables[families_[turn].back()].states; }

  /// In a row whose choice is `none`, all actions are equally likely.
  void follow(Index turn, const List<Index>& choices) {
    const Index count = actions(turn);
    List<double>& table = tables_[turn];
    table.resize(static_cast<std::size_t>(choices.count() * count));
    for (Index row = 0; row < choices.count(); ++row) {
      std::fill_n(&table[row * count], count, choices[row] == none ? share(1, count) : 0);
      if (choices[row] != none) table[row * count + choices[row]] = 1;
    }
    graph.factors[factor(turn)].values = table.data();
  }
  void follow(const List<risk::Rule>& policy) {
    for (Index turn = 0; turn < policy.count(); ++turn) follow(turn, policy[turn].choices);
  }

  FactorGraph graph;

 private:
  static List<List<Index>> families_of(const Diagram& diagram, const List<risk::Rule>& policy) {
    const risk::Network& network = diagram.network();
    if (policy.count() != diagram.open().count()) {
      refuse("the policy has ", policy.count(), " rules for ", diagram.open().count(), " open decisions");
    }
    List<List<Index>> families;
    for (const risk::Rule& rule : policy) {
      List<Index>& family = families.emplace_back();
      const Index turn = families.count() - 1;
      const Index d = diagram.open()[turn];
      bool fits = rule.decision == network[d].name;
      double rows = 1;
      for (const std::string& name : rule.given) {
        const Index v = network.names().index_of(name);
        fits = fits && diagram.is_known(v, turn) && std::ranges::count(family, v) == 0;
        rows *= static_cast<double>(network[v].states.count());
        family.push_back(v);
      }
      family.push_back(d);
      const auto is_action = [&](Index a) { return a >= 0 && a < network[d].states.count(); };
      if (!fits || rows != static_cast<double>(rule.choices.count()) ||
          !std::ranges::all_of(rule.choices, is_action)) {
        refuse("the rule for ", quote(rule.decision), " does not fit the decision ", quote(network[d].name));
      }
    }
    return families;
  }

  List<List<Index>> families_;
  List<List<double>> tables_;
  Index first_ = 0;
};

/// Goes down a tree for the posteriors and each utility node's share. visit(t, outside) sees each table.
template <class Visit>
void read_marginals(const Diagram& diagram, const JoinPlan& plan, JoinTree& tree, risk::Solution& solution,
                    const Visit& visit) {
  const risk::Network& network = diagram.network();
  solution.utilities.clear();
  for (const risk::Node& node : network.nodes()) {
    if (node.kind == risk::NodeKind::utility) solution.utilities.push_back({node.name});
  }
  List<List<double>> marginals(network.count());
  tree.descend([&](Index t, const JoinTree::Masses& inside, const JoinTree::Masses& outside) {
    visit(t, outside);
    if (t < solution.utilities.count()) solution.utilities[t].expected = tree.mean_of_factor(t, outside);
    const Index v = plan.steps()[t].marginal_of;
    if (v == none) return;
    List<double>& marginal = marginals[v] = List<double>(network[v].states.count());
    for (Index i = 0; i < inside.count();) {
      for (double& sum : marginal) {
        sum += inside[i].probability * outside[i].probability;
        ++i;
      }
    }
    const double total = std::accumulate(marginal.begin(), marginal.end(), 0.0);
    for (double& probability : marginal) probability /= total;
  });
  solution.posteriors.clear();
  solution.posteriors.reserve(marginals.size());
  for (Index v = 0; v < network.count(); ++v) {
    const Labels& states = network[v].states;
    if (diagram.fixed(v) != none || states.count() == 1) {
      marginals[v] = List<double>(states.count());
      marginals[v][std::max<Index>(diagram.fixed(v), 0)] = 1;
    }
    if (!marginals[v].empty())
      solution.posteriors.push_back({network[v].name, states, std::move(marginals[v])});
  }
}

/// Names the first finding that those before it rule out.
[[noreturn]] inline void refuse_evidence(const Diagram& diagram) {
  const risk::Network& network = diagram.network();
  const List<risk::Finding>& evidence = diagram.options().evidence;
  const auto is_possible = [&](Index last) {
    Diagram fewer = diagram;
    for (Index k = evidence.count() - 1; k >= 0; --k) {
      const Index v = network.names().index_of(evidence[k].node);
      if (network[v].kind == risk::NodeKind::chance) fewer.impose(v, k <= last ? diagram.fixed(v) : none);
    }
    FactorGraph graph = fewer.graph(false, {});
    const JoinPlan plan{graph};
    diagram.require_fit(plan);
    return JoinTree{plan, false}.total().probability > 0;
  };
  const List<Index> all = indices(evidence.count());
  const Index first = *std::partition_point(all.begin(), all.end() - 1, is_possible);
  refuse("the evidence is impossible: node ", quote(evidence[first].node), " cannot be ",
         quote(evidence[first].state), evidence.count() > 1 ? " together with the other findings" : "");
}

/// Sets the expected utility and the probability of the evidence.
inline void read_total(const Diagram& diagram, JoinTree& tree, risk::Solution& solution) {
  const Mass total = tree.total();
  if (total.probability == 0) refuse_evidence(diagram);
  solution.meu = total.expected_utility();
  if (!diagram.options().evidence.empty())
    solution.evidence_probability = std::min(1.0, tree.total_probability());
}

}  // namespace rankwise::detail::elimination
