#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "rankwise/detail/risk/network_graph.hpp"
#include "rankwise/risk/network.hpp"
#include "rankwise/risk/solution.hpp"

namespace rankwise::detail::elimination {

/// A network as one question puts it: with evidence, an order of the decisions, and what each may see.
class Diagram {
 public:
  Diagram(const risk::Network& network, const risk::SolveOptions& options)
      : network_{&network}, options_{&options}, nodes_(network.count()) {
    for (const risk::Finding& finding : options.evidence) add_finding(finding);
    const List<Index> stated = stated_order();
    const bool remembers = options.memory == risk::Memory::no_forgetting;
    for (const Index d : stated.empty() ? network.decisions() : stated) {
      const bool is_open = nodes_[d].fixed == none && network[d].states.count() > 1;
      if (is_open || remembers) {
        for (const Index parent : network.parents(d)) show(parent, open_.count(), is_open ? d : none);
      }
      if (!is_open) continue;
      nodes_[d].latest_cause = open_.count();
      open_.push_back(d);
      show(d, open_.count(), none);
    }
    trace_causes();
    for (const risk::Finding& finding : options.evidence) {
      const Index v = network.names().index_of(finding.node);
      if (nodes_[v].latest_cause == none) continue;
      refuse("the evidence on ", quote(network[v].name), " comes after the decision ",
             quote(network[open_[nodes_[v].latest_cause]].name), "; give that decision as evidence too");
    }
  }

  const risk::Network& network() const { return *network_; }
  const risk::SolveOptions& options() const { return *options_; }
  /// The decisions that are still to be made, first to last.
  const List<Index>& open() const { return open_; }
  Index fixed(Index v) const { return nodes_[v].fixed; }
  /// After drop_irrelevant_sights(): the nodes that a decision needs to see.
  const List<Index>& sights(Index d) const { return nodes_[d].sights; }
  /// Under no forgetting: whether the open decision at `turn` knows v.
  bool is_known(Index v, Index turn) const { return nodes_[v].known_from <= turn; }
  void set_weight(Index utility, double weight) { nodes_[utility].weight = weight; }
  void impose(Index v, Index state) { nodes_[v].fixed = state; }

  /// Lets the open decision at `turn` see a chance node.
  void reveal(Index v, Index turn) {
    const risk::Node& node = network()[v];
    if (node.kind != risk::NodeKind::chance)
      refuse(quote(node.name), " is not a chance node, so it cannot be observed");
    if (nodes_[v].latest_cause >= turn) {
      refuse(quote(node.name), " cannot be observed before ", quote(network()[open_[turn]].name),
             ", since it depends on the decision ", quote(network()[open_[nodes_[v].latest_cause]].name));
    }
    show(v, turn, open_[turn]);
  }

  /// Leaves each decision only the sights that can change its best action (Lauritzen and Nilsson's
  /// reduction).
  void drop_irrelevant_sights() {
    const bool remembers = options_->memory == risk::Memory::no_forgetting;
    bool again = true;
    while (again) {
      again = false;
      for (Index turn = open_.count() - 1; turn >= 0; --turn) {
        const Index d = open_[turn];
        bounce(turn, remembers);
        const Index before = nodes_[d].sights.count();
        for (const Index v : nodes_[d].sights) std::erase(nodes_[v].seen_by, d);
        nodes_[d].sights.clear();
        for (Index v = 0; v < nodes_.count(); ++v) {
          const State& node = nodes_[v];
          if (v == d || !node.blocks || !node.reached || node.fixed != none ||
              network()[v].states.count() < 2)
            continue;
          nodes_[d].sights.push_back(v);
          nodes_[v].seen_by.push_back(d);
        }
        again = again || (!remembers && nodes_[d].sights.count() < before);
      }
    }
  }

  /// Under limited memory: whether the best rule at `turn` is the same whatever the unsettled turns do.
  bool stands_alone(Index turn, const List<Index>& unsettled) {
    bounce(turn, false);
    return std::ranges::none_of(unsettled,
                                [&](Index other) { return other != turn && nodes_[open_[other]].went_up; });
  }

  /// The tables of the utility nodes, in their order, and then those of the chance nodes: all of them, or
  /// those that bear on a utility, the evidence or one of `also`.
  FactorGraph graph(bool whole, const List<Index>& also) const {
    FactorGraph all = blank_graph(network().nodes());
    all.needs_rescaling = !options_->evidence.empty();
    List<bool> needed(nodes_.count(), whole);
    for (const Index v : also) needed[v] = true;
    for (Index v = 0; v < nodes_.count(); ++v) {
      const risk::Node& node = network()[v];
      all.variables[v].fixed = nodes_[v].fixed;
      if (node.kind == risk::NodeKind::utility)
        all.factors.push_back({network().family(v), node.table.data(), true, nodes_[v].weight});
      if (node.kind == risk::NodeKind::utility || nodes_[v].fixed != none) needed[v] = true;
    }
    for (auto v = network().sorted().rbegin(); v != network().sorted().rend(); ++v) {
      const risk::Node& node = network()[*v];
      if (!needed[*v] || node.kind == risk::NodeKind::decision) continue;
      for (const Index parent : network().parents(*v)) needed[parent] = true;
      if (node.kind == risk::NodeKind::chance)
        all.factors.push_back({network().family(*v), node.table.data()});
    }
    return all;
  }

  /// Throws if a plan made from graph() does not fit the memory limit.
  void require_fit(const JoinPlan& plan) const {
    elimination::require_fit(network().nodes(), plan, options_->memory_limit);
  }

  /// All that some decision needs to see.
  List<Index> all_sights() const {
    List<Index> all;
    for (Index v = 0; v < nodes_.count(); ++v) {
      if (!nodes_[v].seen_by.empty()) all.push_back(v);
    }
    return all;
  }

 private:
  struct State {
    Index fixed = none;
    Index known_from = limits::network_nodes;  ///< The first turn that knows it, under no forgetting.
    Index latest_cause = none;                 ///< The last turn that affects it.
    double weight = 1;
    List<Index> sights = {};
    List<Index> seen_by = {};
    bool blocks = false, reached = false, went_up = false, went_down = false;  ///< The marks of bounce().
  };

  bool is_decision(Index v) const { return network()[v].kind == risk::NodeKind::decision; }

  void add_finding(const risk::Finding& finding) {
    const Index v = network().names().index_of(finding.node);
    if (network()[v].kind == risk::NodeKind::utility)
      refuse("the utility node ", quote(finding.node), " takes no evidence");
    const Index state = network().state_of(v, finding.state);
    if (nodes_[v].fixed != none && nodes_[v].fixed != state)
      refuse("the evidence gives ", quote(finding.node), " two states");
    nodes_[v].fixed = state;
  }

  List<Index> stated_order() const {
    List<Index> order;
    for (const std::string& name : options_->order) {
      order.push_back(network().names().index_of(name));
      if (!is_decision(order.back())) refuse("the order lists ", quote(name), ", which is not a decision");
    }
    for (const Index d : network().decisions()) {
      if (order.empty() || std::ranges::count(order, d) == 1) continue;
      refuse("the order must list the decision ", quote(network()[d].name), " once");
    }
    return order;
  }

  void show(Index v, Index turn, Index d) {
    nodes_[v].known_from = std::min(nodes_[v].known_from, turn);
    if (d == none || options_->memory == risk::Memory::no_forgetting) return;
    if (!nodes_[v].seen_by.empty() && std::ranges::count(nodes_[v].seen_by, d) > 0) return;
    nodes_[d].sights.push_back(v);
    nodes_[v].seen_by.push_back(d);
  }

  void trace_causes() {
    for (const Index v : network().sorted()) {
      State& node = nodes_[v];
      if (!is_decision(v)) {
        for (const Index u : network().parents(v))
          node.latest_cause = std::max(node.latest_cause, nodes_[u].latest_cause);
      }
      if (node.latest_cause < node.known_from) continue;
      refuse("the order is impossible: ", quote(network()[v].name), " would be seen before the decision ",
             quote(network()[open_[node.latest_cause]].name), " that it follows");
    }
  }

  template <class Visit>
  void for_each_child(Index v, const Visit& visit) const {
    for (const Index child : network().children(v)) {
      if (!is_decision(child)) visit(child);
    }
    for (const Index d : nodes_[v].seen_by) visit(d);
  }

  /// Shachter's Bayes-ball, from the utility nodes that a decision affects, given all that it knows.
  void bounce(Index turn, bool remembers) {
    const Index d = open_[turn];
    for (State& node : nodes_) {
      node.blocks = node.fixed != none || (remembers && node.known_from <= turn);
      node.reached = node.went_up = node.went_down = false;
    }
    nodes_[d].blocks = true;
    for (const Index v : nodes_[d].sights) nodes_[v].blocks = true;

    const auto send_down = [&](Index v) {
      if (!std::exchange(nodes_[v].went_down, true))
        for_each_child(v, [&](Index child) { balls_.emplace_back(child, false); });
    };
    // Nothing that follows the decision is known to it, so a ball sent down from it meets every descendant.
    send_down(d);
    while (!balls_.empty()) {
      const Index v = balls_.back().first;
      balls_.pop_back();
      send_down(v);
    }
    for (Index v = 0; v < nodes_.count(); ++v) {
      if (std::exchange(nodes_[v].went_down, false) && network()[v].kind == risk::NodeKind::utility)
        balls_.emplace_back(v, true);
    }
    while (!balls_.empty()) {
      const auto [v, from_child] = balls_.back();
      balls_.pop_back();
      State& node = nodes_[v];
      node.reached = true;
      if (!node.blocks) send_down(v);
      if (node.blocks == from_child || std::exchange(node.went_up, true)) continue;
      for (const Index u : is_decision(v) ? std::span<const Index>{node.sights} : network().parents(v))
        balls_.emplace_back(u, true);
    }
  }

  const risk::Network* network_;
  const risk::SolveOptions* options_;
  List<State> nodes_;
  List<Index> open_;
  List<std::pair<Index, bool>> balls_;
};

}  // namespace rankwise::detail::elimination
