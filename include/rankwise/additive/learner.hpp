#pragma once

#include <memory>
#include <optional>

#include "rankwise/additive/next_question.hpp"

namespace rankwise {

/// Narrows an additive problem answer by answer, for an elicit::Session.
///
///     elicit::Session session{AdditiveLearner{problem}};
class AdditiveLearner {
 public:
  /// Throws InconsistentStatements if the problem's statements conflict.
  explicit AdditiveLearner(AdditiveProblem problem, QuestionOptions options = {});

  AdditiveLearner(AdditiveLearner&&) noexcept;
  AdditiveLearner& operator=(AdditiveLearner&&) noexcept;
  ~AdditiveLearner();

  /// The functions that agree with the statements and the answers. It is valid until the next tell() or
  /// undo().
  const CompatibleSet& set() const;
  const Table& table() const { return set().problem().table(); }
  const Statements& statements() const { return set().problem().statements(); }

  /// Adds an answer, unless it contradicts the statements so far. The verdict then names those.
  elicit::Verdict tell(elicit::Question question, elicit::Answer answer);

  /// Drops the latest answer. Throws if only the problem's own statements are left.
  void undo();

  /// Whether some compatible function gives this answer, for some values of the uncertain cells.
  bool possible(elicit::Question question, elicit::Answer answer);

  /// The most informative of some questions, or nothing if the statements already answer them all.
  std::optional<elicit::Question> choose(const List<elicit::Question>& open);

  /// The rows without any one of which the leaders, which are in order, could lose their places. See
  /// test_withdrawals().
  List<Index> hangs_on(const List<Index>& leaders) const;

 private:
  struct State;

  QuestionOptions options_;
  Index stated_;
  std::unique_ptr<State> state_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/learner.ipp"
#endif
