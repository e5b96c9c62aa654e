#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/risk/network.hpp"

// Decision networks by enumeration: every joint state, and every policy.
namespace rankwise::oracle {

/// One joint state, with its probability if the decisions are as it says.
struct World {
  List<Index> states;
  double probability = 1;
  List<double> utilities = {};

  double total() const { return std::accumulate(utilities.begin(), utilities.end(), 0.0); }
};

inline Index row_in(const risk::Network& network, const List<Index>& states, std::span<const Index> nodes) {
  Index row = 0;
  for (const Index v : nodes) row = row * network[v].states.count() + states[v];
  return row;
}

inline List<World> all_worlds(const risk::Network& network) {
  List<World> worlds{{List<Index>(network.count())}};
  for (const Index v : network.sorted()) {
    List<World> longer;
    for (World world : worlds) {
      const double before = world.probability;
      for (Index s = 0; s < network[v].states.count(); ++s) {
        world.states[v] = s;
        if (!network[v].table.empty())
          world.probability = before * network[v].table[row_in(network, world.states, network.family(v))];
        if (world.probability > 0) longer.push_back(world);
      }
    }
    if (!longer.empty()) worlds = std::move(longer);
  }
  for (World& world : worlds) {
    for (Index v = 0; v < network.count(); ++v) {
      if (network[v].states.empty())
        world.utilities.push_back(network[v].table[row_in(network, world.states, network.family(v))]);
    }
  }
  return worlds;
}

/// For each decision in turn, what it knows.
inline List<List<Index>> knowledge(const risk::Network& network, bool remembers) {
  List<List<Index>> all;
  List<Index> known;
  for (const Index d : network.decisions()) {
    if (!remembers) known.clear();
    for (const Index v : network.parents(d)) {
      if (std::ranges::count(known, v) == 0) known.push_back(v);
    }
    all.push_back(known);
    known.push_back(d);
  }
  return all;
}

/// Calls visit(choices, each utility node's expectation) for every policy. Gives false if there are over
/// `most`.
template <class Visit>
bool for_each_policy(const risk::Network& network, const List<World>& worlds, const List<List<Index>>& known,
                     double most, const Visit& visit) {
  const List<Index>& decisions = network.decisions();
  List<List<Index>> choices;
  for (Index turn = 0; turn < decisions.count(); ++turn) {
    Index rows = 1;
    for (const Index v : known[turn]) rows *= network[v].states.count();
    choices.emplace_back(rows, 0);
    most /= std::pow(network[decisions[turn]].states.count(), rows);
  }
  if (most < 1) return false;
  for (bool more = true; more;) {
    Vector sums = Vector::Zero(worlds[0].utilities.count());
    double mass = 0;
    for (const World& world : worlds) {
      bool follows = true;
      for (Index turn = 0; follows && turn < decisions.count(); ++turn) {
        follows = choices[turn][row_in(network, world.states, known[turn])] == world.states[decisions[turn]];
      }
      if (!follows) continue;
      mass += world.probability;
      for (Index j = 0; j < sums.size(); ++j) sums[j] += world.probability * world.utilities[j];
    }
    visit(choices, Vector{sums / mass});
    more = false;
    for (Index turn = 0; !more && turn < decisions.count(); ++turn) {
      const Index actions = network[decisions[turn]].states.count();
      more = std::ranges::any_of(choices[turn],
                                 [&](Index& choice) { return (choice = (choice + 1) % actions) != 0; });
    }
  }
  return true;
}

/// The maximum expected utility under no forgetting, by rolling back the decision tree.
inline double rolled_back(const risk::Network& network, const List<World>& worlds) {
  const List<List<Index>> known = knowledge(network, true);
  const auto roll = [&](const auto& self, const List<const World*>& here,
                        Index turn) -> std::pair<double, double> {
    std::pair<double, double> sum;  // Of probability times utility, and of probability.
    if (turn == known.count()) {
      for (const World* world : here)
        sum = {sum.first + world->probability * world->total(), sum.second + world->probability};
      return sum;
    }
    std::map<Index, std::map<Index, List<const World*>>> branches;
    for (const World* world : here)
      branches[row_in(network, world->states, known[turn])][world->states[network.decisions()[turn]]]
          .push_back(world);
    for (const auto& [seen, actions] : branches) {
      std::pair<double, double> best{-infinity, 0};
      for (const auto& [action, below] : actions) best = std::max(best, self(self, below, turn + 1));
      sum = {sum.first + best.first, sum.second + best.second};
    }
    return sum;
  };
  List<const World*> all;
  for (const World& world : worlds) all.push_back(&world);
  const auto [utility, probability] = roll(roll, all, 0);
  return utility / probability;
}

}  // namespace rankwise::oracle
