#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "rankwise/detail/risk/appraiser.hpp"

namespace rankwise::detail::elimination {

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
    if (!pairs) return;
    for (Index a = 0; a < open_.count(); ++a) {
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
    // A pair is ordered by its members, so it counts only if they were all valued.
    const Index pairs = all.count() == open_.count() ? pairs_.count() : 0;
    for (Index k = 0; k < pairs; ++k) {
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

}  // namespace rankwise::detail::elimination
