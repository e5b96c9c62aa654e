#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "rankwise/additive/learner.hpp"
#include "rankwise/additive/next_question.hpp"
#include "rankwise/additive/withdrawal.hpp"
#include "rankwise/detail/additive/answer_judge.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/session.hpp"

namespace rankwise {

struct AdditiveLearner::State {
  CompatibleSet set;
  detail::AnswerJudge judge{set};

  explicit State(AdditiveProblem problem) : set{std::move(problem)} {}
};

RANKWISE_INLINE AdditiveLearner::AdditiveLearner(AdditiveLearner&&) noexcept = default;
RANKWISE_INLINE AdditiveLearner& AdditiveLearner::operator=(AdditiveLearner&&) noexcept = default;
RANKWISE_INLINE AdditiveLearner::~AdditiveLearner() = default;

RANKWISE_INLINE const CompatibleSet& AdditiveLearner::set() const { return state_->set; }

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

RANKWISE_INLINE List<Index> AdditiveLearner::hangs_on(const List<Index>& leaders) const {
  // With no time limit, since a test that was cut short would let the leaders pass for certain.
  return test_withdrawals(set(), leaders, {.control = {.threads = options_.control.threads}}).hangs_on;
}

RANKWISE_INLINE void AdditiveLearner::undo() {
  if (statements().count() == stated_) detail::refuse("there is no answer to undo");
  state_ = std::make_unique<State>(set().problem().with(statements().first(statements().count() - 1)));
}

RANKWISE_INLINE bool AdditiveLearner::possible(elicit::Question question, elicit::Answer answer) {
  if (answer == elicit::Answer::second) std::swap(question.first, question.second);
  return state_->judge.can_turn_out(
      question.first, answer == elicit::Answer::indifferent ? Sense::equal : Sense::strict, question.second);
}

RANKWISE_INLINE std::optional<elicit::Question> AdditiveLearner::choose(const List<elicit::Question>& open) {
  const auto best = next_question_among(set(), open, options_);
  if (!best) return std::nullopt;
  // In the table's order, so that the side says nothing of which is the favourite.
  return elicit::Question{std::min(best->first, best->second), std::max(best->first, best->second)};
}

}  // namespace rankwise
