#pragma once

#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/learner.hpp"

namespace rankwise::elicit {

RANKWISE_INLINE Statement statement_of(const Table& table, Question question, Answer answer) {
  if (answer == Answer::second) std::swap(question.first, question.second);
  const Labels names{table.alternatives()[question.first], table.alternatives()[question.second]};
  return Statements{}.chain(names, answer == Answer::indifferent ? Sense::equal : Sense::strict)[0];
}

}  // namespace rankwise::elicit
