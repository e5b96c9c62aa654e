#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/risk/appraiser.hpp"

namespace rankwise {
namespace limits {

/// Observations and pairs of them that one piece of advice may weigh.
inline constexpr Index observations_weighed = 100'000;

}  // namespace limits

namespace risk {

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

}  // namespace risk

namespace detail::elimination {

/// What one piece of advice weighs: the offers that are not in the evidence, and then perhaps their pairs.
class Shortlist {
 public:
  Shortlist(const risk::Network& network, const Appraiser& appraiser, const List<risk::Offer>& offers,
            bool pairs) {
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

  List<Look> looks() const {
    List<Look> all;
    for (const risk::Offer& offer : open_) all.emplace_back(Labels{offer.node});
    for (const auto& [a, b] : pairs_) all.emplace_back(Labels{open_[a].node, open_[b].node});
    return all;
  }

  /// `values` are those of looks().
  risk::Advice advice(const Values& values, Stopped stopped) const {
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

 private:
  List<risk::Offer> open_;
  List<std::pair<Index, Index>> pairs_;
};

}  // namespace detail::elimination

namespace risk {

/// The value of perfect information: what it adds to the maximum expected utility to see some chance nodes.
/// Throws an Error if the Control stops it.
template <class = void>
InformationValue value_of_information(const Network& network, const Labels& observe,
                                      const InformationOptions& options = {}) {
  return detail::elimination::appraise_one(network, observe, options);
}

/// The value of an imperfect test. Throws an Error if the Control stops it.
template <class = void>
InformationValue value_of_test(const Network& network, const Test& test,
                               const InformationOptions& options = {}) {
  return detail::elimination::appraise_one(network, test, options);
}

/// One step of the myopic agent: the offer whose value most exceeds its cost. Nodes in the evidence are
/// passed over.
template <class = void>
Advice next_observation(const Network& network, const List<Offer>& offers, const AgentOptions& options = {}) {
  namespace el = detail::elimination;
  el::Resources resources{options.information.solve.control, options.information.solve.memory_limit};
  const el::Appraiser appraiser{network, options.information};
  const el::Shortlist shortlist{network, appraiser, offers, options.pairs};
  const el::Values values = appraiser.values(shortlist.looks(), resources);
  return shortlist.advice(values, resources.watch.stopped());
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

}  // namespace risk
}  // namespace rankwise
