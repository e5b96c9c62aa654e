#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/risk/solve.hpp"

namespace rankwise {
namespace limits {

/// Observations and pairs of them that one piece of advice may weigh.
inline constexpr Index observations_weighed = 100'000;

}  // namespace limits

namespace risk {

struct InformationOptions {
  /// The decision before which the information comes. Without it, the first that is still open.
  std::optional<std::string> before = {};
  SolveOptions solve = {};
};

struct InformationValue {
  Labels observe;
  std::string before;
  double value = 0;  ///< The rise in the maximum expected utility.
  double cost = 0;
  /// False if it is the difference of two local optima, under limited memory.
  bool exact = true;

  double net() const { return value - cost; }
};

/// A noisy look at a chance node.
struct Test {
  std::string node;
  /// P(result | state): a row for each of the node's states. A single number is an accuracy: the probability
  /// of reporting the true state, with the other states equally likely.
  List<double> likelihoods;
};

/// A chance node that can be observed at a price, in units of utility.
struct Offer {
  std::string node;
  double cost = 0;
};

struct AgentOptions {
  /// Also weigh pairs, since two observations can be worth much together and nothing alone.
  bool pairs = false;
  InformationOptions information = {};
};

struct Advice {
  /// The node to observe next, or nothing if it is better to act now.
  std::optional<std::string> observe;
  /// The open offers, and their pairs if asked for, by falling net value. A stopped run has fewer.
  List<InformationValue> candidates;
  Stopped stopped = Stopped::no;
};

struct Inquiry {
  List<Finding> findings;  ///< In the order in which they were bought.
  double cost = 0;
  Solution solution;  ///< Given the findings. The cost is not taken off.
};

}  // namespace risk

namespace detail::elimination {

/// Values observations against one solve without them.
class Appraiser {
 public:
  Appraiser(const risk::Network& network, const risk::InformationOptions& options)
      : watch{options.solve.control}, diagram_{network, options.solve} {
    const List<Index>& open = diagram_.open();
    if (open.empty()) refuse("no decision is open, so information has no value");
    if (options.before) {
      turn_ = std::ranges::find(open, network.names().index_of(*options.before)) - open.begin();
      if (turn_ == open.count()) refuse(quote(*options.before), " is not an open decision");
    }
    Diagram blind = diagram_;
    blind_ = solve_diagram(blind, false, watch);
  }

  risk::InformationValue value(const Labels& observe) {
    const risk::Network& network = diagram_.network();
    risk::InformationValue found{{}, network[diagram_.open()[turn_]].name};
    Diagram informed = diagram_;
    for (const std::string& name : observe) {
      const Index v = network.names().index_of(name);
      informed.reveal(v, turn_);
      found.observe.push_back(network[v].name);
    }
    const risk::Solution best = solve_diagram(informed, false, watch);
    const double gain = best.meu - blind_.meu;
    found.value = gain > 1e-13 * std::abs(best.meu) ? gain : 0;
    found.exact = best.optimal && blind_.optimal;
    return found;
  }

  bool is_given(Index v) const { return diagram_.fixed(v) != none; }

  Watch watch;

 private:
  Diagram diagram_;
  Index turn_ = 0;
  risk::Solution blind_;
};

}  // namespace detail::elimination

namespace risk {

/// The value of perfect information: what it adds to the maximum expected utility to see some chance nodes.
template <class = void>
InformationValue value_of_information(const Network& network, const Labels& observe,
                                      const InformationOptions& options = {}) {
  return detail::elimination::Appraiser{network, options}.value(observe);
}

/// The value of an imperfect test.
template <class = void>
InformationValue value_of_test(const Network& network, const Test& test,
                               const InformationOptions& options = {}) {
  const Node& tested = network[network.names().index_of(test.node)];
  if (tested.kind != NodeKind::chance)
    detail::refuse(detail::quote(tested.name), " is not a chance node, so it cannot be tested");
  const Index states = tested.states.count();
  Node result = chance("test of " + tested.name, {}, {tested.name}, test.likelihoods);
  while (network.names().find(result.name)) result.name += '\'';
  if (test.likelihoods.count() == 1 && states > 1) {
    const double accuracy = test.likelihoods[0] > 1 ? test.likelihoods[0] / 100 : test.likelihoods[0];
    if (!(accuracy >= 0 && accuracy <= 1))
      detail::refuse("the ", result.name, ": ", test.likelihoods[0], " is not an accuracy");
    limits::require(states * states, limits::matrix_cells, "likelihoods");
    result.table = List<double>(states * states, (1 - accuracy) / static_cast<double>(states - 1));
    for (Index s = 0; s < states; ++s) result.table[s * states + s] = accuracy;
  }
  if (result.table.empty() || result.table.count() % states != 0) {
    detail::refuse("the ", result.name, " has ", result.table.count(),
                   " likelihoods; give an accuracy, or a row for each of its ", states, " states");
  }
  for (Index r = 0; r < result.table.count() / states; ++r)
    result.states.push_back(detail::concat("result ", r + 1));
  List<Node> nodes = network.nodes();
  nodes.push_back(result);
  return value_of_information(Network{std::move(nodes)}, {result.name}, options);
}

/// One step of the myopic agent: the offer whose value most exceeds its cost. Nodes in the evidence are
/// passed over.
template <class = void>
Advice next_observation(const Network& network, const List<Offer>& offers, const AgentOptions& options = {}) {
  detail::elimination::Appraiser appraiser{network, options.information};
  List<Offer> open;
  List<bool> offered(network.count(), false);
  for (const auto& [name, cost] : offers) {
    const Index v = network.names().index_of(name);
    if (!(cost >= 0 && std::isfinite(cost)))
      detail::refuse("the cost of ", detail::quote(name), " must be 0 or more, not ", cost);
    if (offered[v]) detail::refuse(detail::quote(name), " is offered twice");
    offered[v] = true;
    if (!appraiser.is_given(v)) open.push_back({network[v].name, cost});
  }
  const Index count = options.pairs ? open.count() * (open.count() + 1) / 2 : open.count();
  limits::require(count, limits::observations_weighed, "observations and pairs to weigh");

  Advice advice;
  List<InformationValue>& all = advice.candidates;
  const auto weigh = [&](const Labels& nodes, double cost) {
    if (!appraiser.watch.keep_going("information", detail::share(all.count(), count))) return;
    all.emplace_back(appraiser.value(nodes)).cost = cost;
  };
  for (const Offer& offer : open) weigh({offer.node}, offer.cost);
  for (Index a = 0; options.pairs && all.count() >= open.count() && a < open.count(); ++a) {
    for (Index b = a + 1; b < open.count(); ++b) {
      // The one that is better alone goes first, since its answer may make the other needless.
      const auto [first, second] = all[b].net() > all[a].net() ? std::pair{b, a} : std::pair{a, b};
      weigh({open[first].node, open[second].node}, open[a].cost + open[b].cost);
    }
  }
  std::ranges::stable_sort(all, std::greater{}, &InformationValue::net);
  if (!all.empty() && all[0].net() > 0) advice.observe = all[0].observe[0];
  advice.stopped = appraiser.watch.stopped();
  return advice;
}

/// The myopic information-gathering agent. It asks observe(node) for a state as long as an offer is worth its
/// cost, and then decides. All is observed before the first open decision.
template <class = void>
Inquiry gather_information(const Network& network, const List<Offer>& offers,
                           const std::function<std::string(const std::string&)>& observe,
                           AgentOptions options = {}) {
  if (options.information.before)
    detail::refuse("the agent gathers its information before the first open decision");
  SolveOptions& known = options.information.solve;
  const Watch watch{known.control};
  Inquiry inquiry;
  Advice advice;
  while ((advice = next_observation(network, offers, options)).observe && advice.stopped == Stopped::no) {
    const std::string& node = advice.candidates[0].observe[0];
    const auto is_bought = [&](const Offer& offer) {
      return network.names().find(offer.node) == network.names().find(node);
    };
    inquiry.cost += std::ranges::find_if(offers, is_bought)->cost;
    inquiry.findings.push_back({node, observe(node)});
    known.evidence.push_back(inquiry.findings.back());
    known.control = watch.remaining();
  }
  inquiry.solution = solve(network, known);
  if (advice.stopped != Stopped::no) inquiry.solution.stopped = advice.stopped;
  return inquiry;
}

}  // namespace risk
}  // namespace rankwise
