#pragma once

#include <cstdint>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/elicit/session.hpp"

namespace rankwise::elicit {

/// Answers from a hidden ranking of the table's rows, which any model can supply.
class SimulatedDecisionMaker {
 public:
  /// With probability `error_rate`, a preference is stated the wrong way round.
  explicit SimulatedDecisionMaker(List<int> ranks, double error_rate = 0, std::uint64_t seed = 1)
      : ranks_{std::move(ranks)}, error_rate_{error_rate}, random_{seed} {
    if (!(error_rate >= 0 && error_rate <= 1))
      detail::refuse("the error rate must be from 0 to 1, not ", error_rate);
  }

  /// Equal ranks give indifference, which is never misstated.
  Answer operator()(Question question) {
    if (std::min(question.first, question.second) < 0 ||
        std::max(question.first, question.second) >= ranks_.count()) {
      detail::refuse("a question goes beyond the ", ranks_.count(), " alternatives of the hidden ranking");
    }
    const int lead = ranks_[question.second] - ranks_[question.first];
    if (lead == 0) return Answer::indifferent;
    return (lead > 0) != (random_.uniform() < error_rate_) ? Answer::first : Answer::second;
  }

 private:
  List<int> ranks_;
  double error_rate_;
  RandomStream random_;
};

/// Puts a session's questions to answer(question) until done() or none is left, and returns how many it put.
/// A question whose answer is a contradiction is skipped.
template <class L, class Respondent, class Done>
Index interview(Session<L>& session, Respondent&& answer, const Done& done) {
  Index asked = 0;
  for (; !done(); ++asked) {
    const auto question = session.next_question();
    if (!question) break;
    if (!session.tell(*question, answer(*question))) session.skip(*question);
  }
  return asked;
}

}  // namespace rankwise::elicit
