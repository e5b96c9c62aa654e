#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <optional>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/convolution.hpp"
#include "rankwise/detail/risk/shortlist.hpp"
#include "rankwise/risk/decide.hpp"

namespace rankwise::detail::elimination {

inline risk::Network with_multipliers(const risk::Network& network, const List<double>& multipliers) {
  List<risk::Node> nodes = network.nodes();
  const Index utilities = std::ranges::count(nodes, risk::NodeKind::utility, &risk::Node::kind);
  if (multipliers.count() != utilities)
    refuse("there are ", multipliers.count(), " multipliers for ", utilities, " utility nodes");
  auto multiplier = multipliers.begin();
  for (risk::Node& node : nodes) {
    if (node.kind != risk::NodeKind::utility) continue;
    if (!(*multiplier >= 0 && std::isfinite(*multiplier)))
      refuse_node(node, "its multiplier must be 0 or more, not ", *multiplier);
    for (double& value : node.table) value *= *multiplier;
    ++multiplier;
  }
  return risk::Network{std::move(nodes)};
}

/// Fills in the solution and its risk profile, as far as a stop allows.
inline void solve_with_profile(const risk::Network& network, const risk::SolveOptions& options,
                               Resources& resources, risk::DecisionAnalysis& analysis) {
  analysis.solution = solve_network(network, options, resources);
  analysis.risk_profile = profile_at_mean(network, analysis.solution.meu);
  try {
    analysis.risk_profile = profile_of(network, analysis.solution.policy, options, resources);
  } catch (const Interrupted&) {
    return;  // The profile at the mean stands.
  }
}

/// Values the information that the options name, beside solve_blind().
inline void add_information_values(const risk::Network& network, const risk::DecideOptions& options,
                                   Resources& resources, const std::function<Optimum()>& solve_blind,
                                   risk::DecisionAnalysis& analysis) {
  const risk::InformationOptions information{options.before, options.solve};
  const Appraiser appraiser{network, information};
  const Shortlist shortlist{network, appraiser, options.offers, options.pairs};
  List<Look> looks(options.observe.begin(), options.observe.end());
  looks.insert(looks.end(), options.tests.begin(), options.tests.end());
  const Index asked = looks.count();
  std::ranges::move(shortlist.looks(), std::back_inserter(looks));
  Values values = appraiser.values(looks, resources, 0, solve_blind);
  for (Index k = 0; k < asked; ++k) {
    if (const auto& value = values[k])
      (k < options.observe.count() ? analysis.vpi : analysis.tests).push_back(*value);
  }
  values.erase(values.begin(), values.begin() + asked);
  if (!options.offers.empty()) analysis.advice = shortlist.advice(values, resources.watch.stopped());
}

}  // namespace rankwise::detail::elimination

namespace rankwise::risk {

RANKWISE_INLINE DecisionAnalysis decide(const Network& network, const DecideOptions& options) {
  namespace el = detail::elimination;
  const bool values_information =
      !options.observe.empty() || !options.tests.empty() || !options.offers.empty();
  if (options.pairs && options.offers.empty())
    detail::refuse("pairs of offers are to be weighed, but there is no offer");
  if (options.before && !values_information) {
    detail::refuse("information is to come before ", detail::quote(*options.before),
                   ", but none is named; give nodes to observe, tests or offers");
  }
  el::Resources resources{options.solve.control, options.solve.memory_limit};
  std::optional<Network> multiplied;
  const Network& weighed = options.multipliers.empty()
                               ? network
                               : multiplied.emplace(el::with_multipliers(network, options.multipliers));

  const Solution nothing = el::no_solution(Stopped::no);
  DecisionAnalysis analysis{
      nothing, el::profile_at_mean(weighed, nothing.meu), {}, {}, {}, Stopped::no, options.multipliers};
  const auto solve_blind = [&] {
    el::solve_with_profile(weighed, options.solve, resources, analysis);
    return el::Optimum{analysis.solution.meu, analysis.solution.optimal};
  };
  if (values_information) {
    el::add_information_values(weighed, options, resources, solve_blind, analysis);
  } else {
    el::run_queries(1, 1, [&](Index) { solve_blind(); });
  }
  analysis.stopped = resources.watch.stopped();
  if (!analysis.solution.is_solved()) analysis.solution.stopped = analysis.stopped;
  return analysis;
}

}  // namespace rankwise::risk
