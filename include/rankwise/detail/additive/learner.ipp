#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "rankwise/additive/learner.hpp"
#include "rankwise/additive/next_question.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/session.hpp"

namespace rankwise {

RANKWISE_INLINE AdditiveLearner::AdditiveLearner(AdditiveProblem problem, QuestionOptions options)
    : options_{std::move(options)},
      stated_{problem.statements().count()},
      state_{std::make_unique<State>(std::move(problem))} {}

RANKWISE_INLINE elicit::Verdict AdditiveLearner::tell(elicit::Question question, elicit::Answer answer) {
  try {
    state_ = std::make_unique<State>(
        set().problem().with(Statements{statements()}.add(elicit::statement_of(table(), question, answer))));
    return {};
  } catch (const InconsistentStatements& contradiction) {
    List<Index> earlier = contradiction.conflict().statements;
    std::erase(earlier, statements().count());
    return {false, std::move(earlier)};
  }
}

RANKWISE_INLINE void AdditiveLearner::undo() {
  if (statements().count() == stated_) detail::refuse("there is no answer to undo");
  state_ = std::make_unique<State>(set().problem().with(statements().first(statements().count() - 1)));
}

RANKWISE_INLINE bool AdditiveLearner::possible(elicit::Question question, elicit::Answer answer) {
  if (answer == elicit::Answer::second) std::swap(question.first, question.second);
  return state_->judge.can_be(
      question.first, answer == elicit::Answer::indifferent ? Sense::equal : Sense::strict, question.second);
}

RANKWISE_INLINE std::optional<elicit::Question> AdditiveLearner::choose(const List<elicit::Question>& open) {
  const auto best = detail::best_question(set(), &open, options_);
  if (!best) return std::nullopt;
  // In the table's order, so that the side says nothing of which is the favourite.
  return elicit::Question{std::min(best->first, best->second), std::max(best->first, best->second)};
}

}  // namespace rankwise
