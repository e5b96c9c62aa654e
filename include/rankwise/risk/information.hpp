#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/risk/appraiser.hpp"

namespace rankwise::limits {

/// Observations and pairs of them that one piece of advice may weigh.
inline constexpr Index observations_weighed = 100'000;

}  // namespace rankwise::limits

namespace rankwise::risk {

/// A chance node that can be observed at a price, in units of utility.
struct Offer {
  std::string node;  ///< Its name.
  double cost = 0;   ///< 0 or more.
};

/// For next_observation() and gather_information().
struct AgentOptions {
  /// Also weigh pairs, since two observations can be worth much together and nothing alone.
  bool pairs = false;
  InformationOptions information = {};  ///< How each offer is valued.
};

/// What next_observation() finds.
struct Advice {
  /// The node to observe next, or nothing if it is better to act now.
  std::optional<std::string> observe;
  /// The open offers, and their pairs if asked for, by falling net value. A stopped run has fewer.
  List<InformationValue> candidates;
  Stopped stopped = Stopped::no;  ///< What left some candidates out, if anything did.
};

/// What gather_information() finds.
struct Inquiry {
  List<Finding> findings;  ///< In the order in which they were bought.
  double cost = 0;         ///< Of all the findings.
  /// Given the findings. The cost is not taken off. If a stop came first, it has no policy and `meu` is NaN.
  Solution solution;
};

}  // namespace rankwise::risk

namespace rankwise::detail::elimination {

/// What one piece of advice weighs: the offers that are not in the evidence, and then perhaps their pairs.
class Shortlist {
 public:
  Shortlist(const risk::Network& network, const Appraiser& appraiser, const List<risk::Offer>& offers,
            bool pairs);

  List<Look> looks() const;

  /// `values` are those of looks().
  risk::Advice advice(const Values& values, Stopped stopped) const;

 private:
  List<risk::Offer> open_;
  List<std::pair<Index, Index>> pairs_;
};

}  // namespace rankwise::detail::elimination

namespace rankwise::risk {

/// The value of perfect information: what it adds to the maximum expected utility to see some chance nodes.
/// Throws an Error if the Control stops it.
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
