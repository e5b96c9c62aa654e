#pragma once

#include <functional>
#include <string>

#include "rankwise/risk/information_result.hpp"
#include "rankwise/risk/network.hpp"
#include "rankwise/risk/solve.hpp"

namespace rankwise::risk {

/// The value of perfect information: what it adds to the maximum expected utility to see some chance nodes.
///
///     const double worth = value_of_information(picnic, {"Weather"}).value;
///
/// It solves the network twice. Throws an Error if the Control stops it.
InformationValue value_of_information(const Network& network, const Labels& observe,
                                      const InformationOptions& options = {});

/// The value of an imperfect test. Throws an Error if the Control stops it.
InformationValue value_of_test(const Network& network, const Test& test,
                               const InformationOptions& options = {});

/// One step of the myopic agent: the offer whose value most exceeds its cost. Nodes in the evidence are
/// passed over.
Advice next_observation(const Network& network, const List<Offer>& offers, const AgentOptions& options = {});

/// The myopic information-gathering agent. It asks observe(node) for a state as long as an offer is worth its
/// cost, and then decides. All is observed before the first open decision.
Inquiry gather_information(const Network& network, const List<Offer>& offers,
                           const std::function<std::string(const std::string&)>& observe,
                           AgentOptions options = {});

}  // namespace rankwise::risk

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/risk/information.ipp"
#endif
