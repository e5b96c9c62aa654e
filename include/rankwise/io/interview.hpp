#pragma once

#include <iosfwd>

#include "rankwise/detail/io/write/interview_dialogue.hpp"
#include "rankwise/elicit/session.hpp"
#include "rankwise/io/answers_file.hpp"
#include "rankwise/io/interview_options.hpp"
#include "rankwise/io/interview_state.hpp"

namespace rankwise::io {

/// Interviews a decision maker over two streams, for any learner, until the top places are settled, no
/// question can settle more, or they leave.
///
///     elicit::Session session{AdditiveLearner{problem}};
///     const io::InterviewResult outcome = io::interview(session, std::cin, std::cout, {.top = 3});
///
/// Every answer is taken as true, so one that contradicts earlier ones is not taken, and those are quoted. It
/// throws an InputError if the saved answers name unknown alternatives, or contradict the statements or each
/// other. For people who may err, see interview_state.hpp.
template <elicit::Learner Learner>
InterviewResult interview(elicit::Session<Learner>& session, std::istream& in, std::ostream& out,
                          const InterviewOptions& options = {}) {
  return detail::Interview<Learner>{session, in, out, options}.run();
}

/// Writes one JSON object, with a key for each member.
void write_json(std::ostream& out, const InterviewResult& result);

}  // namespace rankwise::io

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/io/write/interview.ipp"
#endif
