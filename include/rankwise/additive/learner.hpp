#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "rankwise/additive/next_question.hpp"
#include "rankwise/elicit/session.hpp"

namespace rankwise {

/// Narrows an additive problem answer by answer, for an elicit::Session.
///
///     elicit::Session session{AdditiveLearner{problem}};
template <class = void>
class AdditiveLearner {
 public:
  /// Throws InconsistentStatements if the problem's statements conflict.
  explicit AdditiveLearner(AdditiveProblem problem, QuestionOptions options = {})
      : options_{std::move(options)},
        stated_{problem.statements().count()},
        state_{std::make_unique<State>(std::move(problem))} {}

  const CompatibleSet& set() const { return state_->set; }
  const Table& table() const { return set().problem().table(); }
  const Statements& statements() const { return set().problem().statements(); }

  /// Adds an answer, unless it contradicts the statements so far. The verdict then names those.
  elicit::Verdict tell(elicit::Question question, elicit::Answer answer) {
    try {
      state_ = std::make_unique<State>(set().problem().with(
          Statements{statements()}.add(elicit::statement_of(table(), question, answer))));
      return {};
    } catch (const InconsistentStatements& contradiction) {
      List<Index> earlier = contradiction.conflict().statements;
      std::erase(earlier, statements().count());
      return {false, std::move(earlier)};
    }
  }

  /// Drops the latest answer. Throws if only the problem's own statements are left.
  void undo() {
    if (statements().count() == stated_) detail::refuse("there is no answer to undo");
    state_ = std::make_unique<State>(set().problem().with(statements().first(statements().count() - 1)));
  }

  bool possible(elicit::Question question, elicit::Answer answer) {
    if (answer == elicit::Answer::second) std::swap(question.first, question.second);
    return state_->judge.can_be(question.first,
                                answer == elicit::Answer::indifferent ? Sense::equal : Sense::strict,
                                question.second);
  }

  std::optional<elicit::Question> choose(const List<elicit::Question>& open) {
    const auto best = detail::best_question(set(), &open, options_);
    if (!best) return std::nullopt;
    // In the table's order, so that the side says nothing of which is the favourite.
    return elicit::Question{std::min(best->first, best->second), std::max(best->first, best->second)};
  }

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
