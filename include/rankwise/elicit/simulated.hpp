#pragma once

#include <cstdint>

#include "rankwise/core/random.hpp"
#include "rankwise/elicit/session.hpp"

namespace rankwise::elicit {

/// Answers from a hidden ranking of the table's rows, which any model can supply.
class SimulatedDecisionMaker {
 public:
  /// With probability `error_rate`, a preference is stated the wrong way round.
  explicit SimulatedDecisionMaker(List<int> ranks, double error_rate = 0, std::uint64_t seed = 1);

  /// Equal ranks give indifference, which is never misstated.
  Answer operator()(Question question);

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

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/elicit/simulated.ipp"
#endif
