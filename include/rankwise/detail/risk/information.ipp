#pragma once

#include <algorithm>
#include <functional>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/risk/shortlist.hpp"
#include "rankwise/risk/information.hpp"

namespace rankwise::detail::elimination {

inline risk::InformationValue appraise_one(const risk::Network& network, const Look& look,
                                           const risk::InformationOptions& options) {
  Resources resources{options.solve.control, options.solve.memory_limit};
  const auto value = Appraiser{network, options}.values({look}, resources, 1)[0];
  if (!value) throw Interrupted{};
  return *value;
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
  Advice advice = next_observation(network, offers, options);
  while (advice.observe && advice.stopped == Stopped::no) {
    const std::string node = advice.candidates[0].observe[0];
    const auto is_bought = [&](const Offer& offer) {
      return network.names().find(offer.node) == network.names().find(node);
    };
    inquiry.cost += std::ranges::find_if(offers, is_bought)->cost;
    inquiry.findings.push_back({node, observe(node)});
    known.evidence.push_back(inquiry.findings.back());
    known.control = watch.remaining();
    advice = next_observation(network, offers, options);
  }
  known.control = watch.remaining();
  detail::elimination::Resources resources{known.control, known.memory_limit};
  try {
    inquiry.solution = detail::elimination::solve_network(network, known, resources);
  } catch (const detail::elimination::Interrupted&) {
    inquiry.solution = detail::elimination::no_solution(resources.watch.stopped());
  }
  if (advice.stopped != Stopped::no) inquiry.solution.stopped = advice.stopped;
  return inquiry;
}

}  // namespace rankwise::risk
