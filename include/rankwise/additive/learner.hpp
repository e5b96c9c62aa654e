#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "rankwise/additive/next_question.hpp"
#include "rankwise/detail/additive/next_question.hpp"

namespace rankwise {

/// Narrows an additive problem answer by answer, for an elicit::Session.
///
///     elicit::Session session{AdditiveLearner{problem}};
class AdditiveLearner {
 public:
  /// Throws InconsistentStatements if the problem's statements conflict.
  explicit AdditiveLearner(AdditiveProblem problem, QuestionOptions options = {});

  const CompatibleSet& set() const { return state_->set; }
  const Table& table() const { return set().problem().table(); }
  const Statements& statements() const { return set().problem().statements(); }

  /// Adds an answer, unless it contradicts the statements so far. The verdict then names those.
  elicit::Verdict tell(elicit::Question question, elicit::Answer answer);

  /// Drops the latest answer. Throws if only the problem's own statements are left.
  void undo();

  bool possible(elicit::Question question, elicit::Answer answer);

  std::optional<elicit::Question> choose(const List<elicit::Question>& open);

 private:
  struct State {
    CompatibleSet set;
    detail::AnswerJudge judge{set};

    explicit State(AdditiveProblem problem) : set{std::move(problem)} {}
  };

  QuestionOptions options_;
  Index stated_;
  std::unique_ptr<State> state_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/learner.ipp"
#endif
