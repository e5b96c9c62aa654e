#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/solve.hpp"
#include "rankwise/risk/appraiser.hpp"
#include "rankwise/risk/information.hpp"

namespace rankwise::detail::elimination {

RANKWISE_INLINE Shortlist::Shortlist(const risk::Network& network, const Appraiser& appraiser,
                                     const List<risk::Offer>& offers, bool pairs) {
  List<bool> offered(network.count(), false);
  for (const auto& [name, cost] : offers) {
    const Index v = network.names().index_of(name);
    if (!(cost >= 0 && std::isfinite(cost)))
      refuse("the cost of ", quote(name), " must be 0 or more, not ", cost);
    if (offered[v]) refuse(quote(name), " is offered twice");
    offered[v] = true;
    if (!appraiser.is_given(v)) open_.push_back({network[v].name, cost});
  }
  limits::require(pairs ? open_.count() * (open_.count() + 1) / 2 : open_.count(),
                  limits::observations_weighed, "observations and pairs to weigh");
  for (Index a = 0; pairs && a < open_.count(); ++a) {
    for (Index b = a + 1; b < open_.count(); ++b) pairs_.emplace_back(a, b);
  }
}

RANKWISE_INLINE List<Look> Shortlist::looks() const {
  List<Look> all;
  for (const risk::Offer& offer : open_) all.emplace_back(Labels{offer.node});
  for (const auto& [a, b] : pairs_) all.emplace_back(Labels{open_[a].node, open_[b].node});
  return all;
}

RANKWISE_INLINE risk::Advice Shortlist::advice(const Values& values, Stopped stopped) const {
  risk::Advice advice{{}, {}, stopped};
  List<risk::InformationValue>& all = advice.candidates;
  for (Index a = 0; a < open_.count(); ++a) {
    if (const auto& value = values[a]) all.emplace_back(*value).cost = open_[a].cost;
  }
  for (Index k = 0; all.count() >= open_.count() && k < pairs_.count(); ++k) {
    const auto& value = values[open_.count() + k];
    if (!value) continue;
    const auto [a, b] = pairs_[k];
    all.emplace_back(*value).cost = open_[a].cost + open_[b].cost;
    // The one that is better alone goes first, since its answer may make the other needless.
    if (all[b].net() > all[a].net()) std::ranges::reverse(all.back().observe);
  }
  std::ranges::stable_sort(all, std::greater{}, &risk::InformationValue::net);
  if (!all.empty() && all[0].net() > 0) advice.observe = all[0].observe[0];
  return advice;
}

}  // namespace rankwise::detail::elimination

namespace rankwise::risk {

RANKWISE_INLINE InformationValue value_of_information(const Network& network, const Labels& observe,
                                                      const InformationOptions& options) {
  return detail::elimination::appraise_one(network, observe, options);
}

RANKWISE_INLINE InformationValue value_of_test(const Network& network, const Test& test,
                                               const InformationOptions& options) {
  return detail::elimination::appraise_one(network, test, options);
}

RANKWISE_INLINE Advice next_observation(const Network& network, const List<Offer>& offers,
                                        const AgentOptions& options) {
  namespace el = detail::elimination;
  el::Resources resources{options.information.solve.control, options.information.solve.memory_limit};
  const el::Appraiser appraiser{network, options.information};
  const el::Shortlist shortlist{network, appraiser, offers, options.pairs};
  const el::Values values = appraiser.values(shortlist.looks(), resources);
  return shortlist.advice(values, resources.watch.stopped());
}

RANKWISE_INLINE Inquiry gather_information(const Network& network, const List<Offer>& offers,
                                           const std::function<std::string(const std::string&)>& observe,
                                           AgentOptions options) {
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
  known.control = watch.remaining();
  detail::elimination::Resources resources{known.control, known.memory_limit};
  try {
    inquiry.solution = detail::elimination::solve_network(network, known, resources);
  } catch (const detail::elimination::Interrupted&) {
    inquiry.solution.meu = std::numeric_limits<double>::quiet_NaN();
    inquiry.solution.optimal = false;
    inquiry.solution.stopped = resources.watch.stopped();
  }
  if (advice.stopped != Stopped::no) inquiry.solution.stopped = advice.stopped;
  return inquiry;
}

}  // namespace rankwise::risk
