#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "rankwise/detail/risk/solve.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/risk/information_result.hpp"

namespace rankwise::detail::elimination {

/// Some nodes to see, or a test to make.
using Look = std::variant<Labels, risk::Test>;

/// For each of some looks, unless a stop came first.
using Values = List<std::optional<risk::InformationValue>>;

struct Optimum {
  double meu = 0;
  bool is_exact = true;
};

/// The network with the test's result as its last node.
inline risk::Network with_test(const risk::Network& network, const risk::Test& test) {
  const risk::Node& tested = network[network.names().index_of(test.node)];
  if (tested.kind != risk::NodeKind::chance)
    refuse(quote(tested.name), " is not a chance node, so it cannot be tested");
  const Index states = tested.states.count();
  risk::Node result = risk::chance("test of " + tested.name, {}, {tested.name}, test.likelihoods);
  while (network.names().find(result.name)) result.name += '\'';
  if (test.likelihoods.count() == 1 && states > 1) {
    const double accuracy = test.likelihoods[0] > 1 ? test.likelihoods[0] / 100 : test.likelihoods[0];
    if (!(accuracy >= 0 && accuracy <= 1))
      refuse("the ", result.name, ": ", test.likelihoods[0], " is not an accuracy");
    limits::require(states * states, limits::matrix_cells, "likelihoods");
    result.table = List<double>(states * states, (1 - accuracy) / static_cast<double>(states - 1));
    for (Index s = 0; s < states; ++s) result.table[s * states + s] = accuracy;
  }
  if (result.table.empty() || result.table.count() % states != 0) {
    refuse("the ", result.name, " has ", result.table.count(),
           " likelihoods; give an accuracy, or a row for each of its ", states, " states");
  }
  for (Index r = 0; r < result.table.count() / states; ++r) result.states.push_back(concat("result ", r + 1));
  List<risk::Node> nodes = network.nodes();
  nodes.push_back(result);
  return risk::Network{std::move(nodes)};
}

/// Values looks against one solve without them. The network and the options must outlive it.
class Appraiser {
 public:
  Appraiser(const risk::Network& network, const risk::InformationOptions& options)
      : diagram_{network, options.solve} {
    const List<Index>& open = diagram_.open();
    if (open.empty()) refuse("no decision is open, so information has no value");
    if (options.before) {
      turn_ = std::ranges::find(open, network.names().index_of(*options.before)) - open.begin();
      if (turn_ == open.count()) refuse(quote(*options.before), " is not an open decision");
    }
  }

  /// solve_blind() stands in for the solve without any look, for a caller that wants more of it. A stop
  /// spares that solve and the first `certain` looks, unless they are large.
  Values values(const List<Look>& looks, Resources& resources, Index certain = 0,
                const std::function<Optimum()>& solve_blind = {}) const {
    std::optional<Optimum> blind;
    Values all(looks.count());
    const Index solves = 1 + looks.count();
    run_queries(solves, threads_for(diagram_.network(), solves, resources.watch), [&](Index q) {
      if (q == 0) {
        blind = solve_blind ? solve_blind() : optimum(diagram_, resources);
      } else if (q <= certain || resources.watch.keep_going("information", share(q, solves))) {
        all[q - 1] = informed(looks[q - 1], resources);
      }
    });
    if (!blind) return Values(looks.count());
    for (auto& found : all) {
      if (!found) continue;
      const double gain = found->value - blind->meu;
      found->value = gain > tolerance::sum_noise * std::abs(found->value) ? gain : 0;
      found->exact = found->exact && blind->is_exact;
    }
    return all;
  }

  bool is_given(Index v) const { return diagram_.fixed(v) != none; }

 private:
  static Optimum optimum(Diagram diagram, Resources& resources) {
    const risk::Solution best = solve_diagram(diagram, false, resources);
    return {best.meu, best.optimal};
  }

  /// Its `value` is the whole expected utility.
  risk::InformationValue informed(const Look& look, Resources& resources) const {
    if (const auto* nodes = std::get_if<Labels>(&look)) return informed(diagram_, *nodes, resources);
    const risk::Network larger = with_test(diagram_.network(), std::get<risk::Test>(look));
    return informed({larger, diagram_.options()}, {larger.nodes().back().name}, resources);
  }

  risk::InformationValue informed(Diagram diagram, const Labels& nodes, Resources& resources) const {
    const risk::Network& network = diagram.network();
    risk::InformationValue found{{}, network[diagram.open()[turn_]].name};
    for (const std::string& name : nodes) {
      const Index v = network.names().index_of(name);
      diagram.reveal(v, turn_);
      found.observe.push_back(network[v].name);
    }
    const Optimum best = optimum(std::move(diagram), resources);
    found.value = best.meu;
    found.exact = best.is_exact;
    return found;
  }

  Diagram diagram_;
  Index turn_ = 0;
};

}  // namespace rankwise::detail::elimination
