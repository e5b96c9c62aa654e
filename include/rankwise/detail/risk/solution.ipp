#pragma once

#include <string_view>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/find_named.hpp"
#include "rankwise/risk/solution.hpp"

namespace rankwise::risk {

RANKWISE_INLINE Labels Rule::seen(Index row) const {
  Labels states(given.count());
  for (Index k = given.count() - 1; k >= 0; --k) {
    states[k] = given_states[k][row % given_states[k].count()];
    row /= given_states[k].count();
  }
  return states;
}

RANKWISE_INLINE const std::string& Rule::action_given(const Labels& states) const {
  if (states.count() != given.count()) {
    detail::refuse("the rule for ", detail::quote(decision), " takes ", given.count(), " states, not ",
                   states.count());
  }
  Index row = 0;
  for (Index k = 0; k < given.count(); ++k) {
    const Names known{"state of " + detail::quote(given[k]), given_states[k]};
    row = row * known.count() + known.index_of(states[k]);
  }
  return action(row);
}

RANKWISE_INLINE double Posterior::probability(std::string_view state) const {
  return probabilities[Names{"state", states}.index_of(state)];
}

RANKWISE_INLINE const Rule& Solution::rule(std::string_view decision) const {
  return detail::find_named(policy, &Rule::decision, "open decision", decision);
}

RANKWISE_INLINE const Posterior& Solution::posterior(std::string_view node) const {
  return detail::find_named(posteriors, &Posterior::node, "node", node);
}

}  // namespace rankwise::risk
