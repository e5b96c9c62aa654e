#pragma once

#include <cstdint>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/session.hpp"
#include "rankwise/elicit/simulated.hpp"

namespace rankwise::elicit {

RANKWISE_INLINE SimulatedDecisionMaker::SimulatedDecisionMaker(List<int> ranks, double error_rate,
                                                               std::uint64_t seed)
    : ranks_{std::move(ranks)}, error_rate_{error_rate}, random_{seed} {
  if (!(error_rate >= 0 && error_rate <= 1))
    detail::refuse("the error rate must be from 0 to 1, not ", error_rate);
}

RANKWISE_INLINE Answer SimulatedDecisionMaker::operator()(Question question) {
  if (std::min(question.first, question.second) < 0 ||
      std::max(question.first, question.second) >= ranks_.count()) {
    detail::refuse("a question goes beyond the ", ranks_.count(), " alternatives of the hidden ranking");
  }
  const int lead = ranks_[question.second] - ranks_[question.first];
  if (lead == 0) return Answer::indifferent;
  return (lead > 0) != (random_.uniform() < error_rate_) ? Answer::first : Answer::second;
}

}  // namespace rankwise::elicit
