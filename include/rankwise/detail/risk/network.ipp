#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <span>
#include <string>
#include <utility>

#include "rankwise/core/names.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/join_tree.hpp"
#include "rankwise/detail/risk/network_graph.hpp"
#include "rankwise/detail/risk/probabilities.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::risk {

RANKWISE_INLINE Node chance(std::string name, Labels states, Labels parents, List<double> probabilities) {
  return {NodeKind::chance, std::move(name), std::move(states), std::move(parents), std::move(probabilities)};
}

RANKWISE_INLINE Node decision(std::string name, Labels actions, Labels seen) {
  return {NodeKind::decision, std::move(name), std::move(actions), std::move(seen)};
}

RANKWISE_INLINE Node utility(std::string name, Labels parents, List<double> utilities) {
  return {NodeKind::utility, std::move(name), {}, std::move(parents), std::move(utilities)};
}

RANKWISE_INLINE Network::Network(List<Node> nodes) : nodes_{std::move(nodes)} {
  if (nodes_.empty()) detail::refuse("the network has no nodes");
  limits::require(count(), limits::network_nodes, "nodes");
  Labels labels;
  for (const Node& node : nodes_) labels.push_back(node.name);
  names_ = Names{"node", std::move(labels)};
  families_.resize(nodes_.size());
  children_.resize(nodes_.size());
  for (Index v = 0; v < count(); ++v) link(v);
  sort();
  List<List<double>> is_zero_row(count());
  for (Index v = 0; v < count(); ++v) is_zero_row[v] = check_table(v);
  require_impossible(is_zero_row);
}

RANKWISE_INLINE Index Network::state_of(Index v, const std::string& state) const {
  const Labels& states = nodes_[v].states;
  if (const auto at = std::ranges::find(states, state); at != states.end()) return at - states.begin();
  if (const auto found = Names{"state", states}.find(state)) return *found;
  detail::refuse("node ", detail::quote(nodes_[v].name), " has no state ", detail::quote(state),
                 detail::suggestion(state, states));
}

RANKWISE_INLINE void Network::link(Index v) {
  Node& node = nodes_[v];
  const bool is_utility = node.kind == NodeKind::utility;
  if (is_utility != node.states.empty())
    detail::refuse_node(nodes_[v], is_utility ? "a utility has no states" : "it has no states");
  try {
    limits::require(node.states.count(), limits::node_states, "states");
    const Names distinct{"state", node.states};
    for (const std::string& parent : node.parents) families_[v].push_back(names_.index_of(parent));
  } catch (const InputError& error) {
    detail::refuse_node(nodes_[v], error.what());
  }
  for (Index k = 0; k < node.parents.count(); ++k) {
    const Index parent = families_[v][k];
    node.parents[k] = nodes_[parent].name;
    const auto refuse_parent = [&](const char* cause) {
      detail::refuse_node(nodes_[v], "its parent ", detail::quote(node.parents[k]), cause);
    };
    if (nodes_[parent].kind == NodeKind::utility) refuse_parent(" is a utility node");
    if (!children_[parent].empty() && children_[parent].back() == v) refuse_parent(" is listed twice");
    children_[parent].push_back(v);
  }
  if (!is_utility) families_[v].push_back(v);
}

RANKWISE_INLINE void Network::sort() {
  using Entry = std::pair<bool, Index>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
  const auto release = [&](Index v) { ready.emplace(nodes_[v].kind == NodeKind::decision, v); };
  List<Index> waiting(count());
  for (Index v = 0; v < count(); ++v) {
    waiting[v] = nodes_[v].parents.count();
    if (waiting[v] == 0) release(v);
  }
  while (!ready.empty()) {
    const auto [is_decision, v] = ready.top();
    ready.pop();
    sorted_.push_back(v);
    if (is_decision) decisions_.push_back(v);
    if (is_decision && !ready.empty()) orders_its_decisions_ = false;
    for (const Index child : children_[v]) {
      if (--waiting[child] == 0) release(child);
    }
  }
  if (sorted_.count() < count()) refuse_cycle(waiting);
}

RANKWISE_INLINE void Network::refuse_cycle(const List<Index>& waiting) const {
  const auto is_stuck = [&](Index v) { return waiting[v] > 0; };
  const auto stuck_parent = [&](Index v) { return *std::ranges::find_if(families_[v], is_stuck); };
  Index start = 0;
  while (!is_stuck(start)) ++start;
  for (List<bool> met(count(), false); !met[start]; start = stuck_parent(start)) met[start] = true;
  Labels cycle{nodes_[start].name};
  for (Index v = stuck_parent(start); v != start; v = stuck_parent(v)) cycle.push_back(nodes_[v].name);
  cycle.push_back(nodes_[start].name);
  std::ranges::reverse(cycle);
  detail::refuse_node(nodes_[start], "it lies on a cycle, ", detail::quote(detail::join(cycle, " -> ")));
}

RANKWISE_INLINE std::string Network::describe_row(Index v, Index row) const {
  Labels parts(nodes_[v].parents.count());
  for (Index k = parts.count() - 1; k >= 0; --k) {
    const Node& parent = nodes_[families_[v][k]];
    parts[k] = detail::concat(parent.name, " = ", parent.states[row % parent.states.count()]);
    row /= parent.states.count();
  }
  return parts.empty() ? "" : " given " + detail::join(parts, ", ");
}

RANKWISE_INLINE List<double> Network::check_table(Index v) {
  Node& node = nodes_[v];
  double size = node.kind == NodeKind::decision ? 0 : 1;
  for (const Index u : families_[v]) size *= static_cast<double>(nodes_[u].states.count());
  if (size != static_cast<double>(node.table.count())) {
    detail::refuse_node(nodes_[v], "its table has ", node.table.count(),
                        " numbers, but its states and parents call for ", size);
  }
  if (node.kind != NodeKind::chance) {
    for (const double value : node.table) {
      if (!(std::abs(value) <= detail::largest_utility))
        detail::refuse_node(nodes_[v], "the utility ", value, " is not a number within ±1e200");
    }
    return {};
  }
  List<double> is_zero_row;
  const Index states = node.states.count();
  for (Index r = 0; r * states < node.table.count(); ++r) {
    const std::span<double> row{node.table.data() + r * states, node.states.size()};
    if (!node.parents.empty() && std::ranges::count(row, 0.0) == states) {
      is_zero_row.resize(node.table.size() / node.states.size());
      is_zero_row[r] = 1;
      std::ranges::fill(row, detail::share(1, states));
    } else if (const auto fault = detail::normalise_probabilities(row)) {
      detail::refuse_node(nodes_[v], *fault, describe_row(v, r));
    }
  }
  return is_zero_row;
}

RANKWISE_INLINE void Network::require_impossible(const List<List<double>>& is_zero_row) const {
  namespace el = detail::elimination;
  el::FactorGraph graph = el::blank_graph(nodes_);
  graph.needs_rescaling = true;
  List<bool> needed(count(), false);
  List<Index> checked;
  for (auto v = sorted_.rbegin(); v != sorted_.rend(); ++v) {
    const bool is_chance = nodes_[*v].kind == NodeKind::chance;
    if (!is_chance || (!needed[*v] && is_zero_row[*v].empty())) continue;
    for (const Index parent : parents(*v)) needed[parent] = true;
    if (is_zero_row[*v].empty()) continue;
    checked.push_back(*v);
    graph.factors.push_back({parents(*v), is_zero_row[*v].data(), true});
  }
  if (checked.empty()) return;
  for (Index v = 0; v < count(); ++v) {
    if (needed[v] && !nodes_[v].table.empty()) graph.factors.push_back({family(v), nodes_[v].table.data()});
  }
  const el::JoinPlan plan{graph};
  el::require_fit(nodes_, plan, limits::network_bytes);
  el::JoinTree tree{plan};
  tree.descend([&](Index f, const auto&, const el::JoinTree::Masses& outside) {
    if (f >= checked.count()) return;
    plan.walk_factor(f, [&](Index here, Index row) {
      if (is_zero_row[checked[f]][row] * outside[here].probability == 0) return;
      detail::refuse_node(nodes_[checked[f]], "its probabilities are all 0", describe_row(checked[f], row),
                          ", which can occur");
    });
  });
}

}  // namespace rankwise::risk
