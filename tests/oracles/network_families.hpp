#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/risk/network.hpp"

namespace rankwise::oracle {

/// Adds nodes with random tables.
class NetworkMaker {
 public:
  explicit NetworkMaker(std::uint64_t seed, double zeros = 0) : random{seed}, zeros_{zeros} {}

  Index add(risk::NodeKind kind, Index states, const List<Index>& parents) {
    risk::Node node{kind, detail::concat("N", nodes.count())};
    Index rows = 1;
    for (const Index parent : parents) {
      node.parents.push_back(nodes[parent].name);
      rows *= nodes[parent].states.count();
    }
    for (Index s = 0; s < states; ++s) node.states.push_back(detail::concat("s", s));
    for (Index row = 0; row < rows && kind == risk::NodeKind::utility; ++row)
      node.table.push_back(static_cast<double>(random.below(101) - 30));
    for (Index row = 0; row < rows && kind == risk::NodeKind::chance; ++row) {
      List<double> shares(states);
      for (double& share : shares) share = random.uniform() < zeros_ ? 0 : random.exponential();
      shares[random.below(states)] += 0.1;
      const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
      for (const double share : shares) node.table.push_back(share / sum);
    }
    nodes.push_back(std::move(node));
    return nodes.count() - 1;
  }

  RandomStream random;
  List<risk::Node> nodes;

 private:
  double zeros_;
};

/// Any shape, in any order, with some zeros and some nodes of one state.
inline risk::Network random_network(std::uint64_t seed, Index variables = 7, Index decisions = 2,
                                    Index utilities = 2) {
  using risk::NodeKind;
  NetworkMaker maker{seed, 0.15};
  List<NodeKind> kinds(variables, NodeKind::chance);
  std::fill_n(kinds.begin(), decisions, NodeKind::decision);
  maker.random.shuffle(kinds);
  kinds.insert(kinds.end(), static_cast<std::size_t>(utilities), NodeKind::utility);
  for (const NodeKind kind : kinds) {
    List<Index> parents = detail::indices(std::min(maker.nodes.count(), variables));
    maker.random.shuffle(parents);
    const Index wanted = kind == NodeKind::utility ? 2 + maker.random.below(3)
                                                   : maker.random.below(kind == NodeKind::chance ? 4 : 3);
    parents.resize(static_cast<std::size_t>(std::min(parents.count(), wanted)));
    const double draw = maker.random.uniform();
    maker.add(kind, kind == NodeKind::utility ? 0 : draw < 0.05 ? 1 : draw < 0.8 ? 2 : 3, parents);
  }
  maker.random.shuffle(maker.nodes);
  return risk::Network{std::move(maker.nodes)};
}

/// A hidden state that is tested and then acted on, stage after stage. With `observed`, the state itself is
/// seen.
inline risk::Network staged_network(std::uint64_t seed, Index stages, bool observed) {
  using risk::NodeKind;
  NetworkMaker maker{seed};
  Index state = maker.add(NodeKind::chance, 2, {});
  for (Index stage = 0; stage < stages; ++stage) {
    const Index act =
        maker.add(NodeKind::decision, 2, {observed ? state : maker.add(NodeKind::chance, 2, {state})});
    state = maker.add(NodeKind::chance, 2, {state, act});
    maker.add(NodeKind::utility, 0, {act, state});
  }
  return risk::Network{std::move(maker.nodes)};
}

/// A lattice of three-state nodes. A decision sees a corner and affects the second layer; the last one pays.
inline risk::Network lattice_network(std::uint64_t seed, Index width, Index layers) {
  using risk::NodeKind;
  NetworkMaker maker{seed};
  List<Index> layer(width);
  Index act = 0;
  for (Index depth = 0; depth < layers; ++depth) {
    for (Index k = 0; k < width; ++k) {
      List<Index> parents;
      if (depth > 0) parents.push_back(layer[k]);
      if (k > 0) parents.push_back(layer[k - 1]);
      if (depth == 1) parents.push_back(act);
      layer[k] = maker.add(NodeKind::chance, 3, parents);
    }
    if (depth == 0) act = maker.add(NodeKind::decision, 3, {layer[0], layer[1]});
  }
  for (const Index v : layer) maker.add(NodeKind::utility, 0, {v, act});
  maker.random.shuffle(maker.nodes);
  return risk::Network{std::move(maker.nodes)};
}

}  // namespace rankwise::oracle
