#pragma once

#include <concepts>
#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/core/statements.hpp"
#include "rankwise/core/table.hpp"

namespace rankwise::elicit {

/// Two rows of the table, to be compared.
struct Question {
  Index first = 0;   ///< The row that Answer::first prefers.
  Index second = 0;  ///< The row that Answer::second prefers.

  /// The same rows, in the same order.
  bool operator==(const Question&) const = default;
};

/// Which of the two is better.
enum class Answer { first, second, indifferent };

/// What became of an answer.
struct Verdict {
  bool accepted = true;  ///< Whether the learner took it in.
  /// If it was not: the statements that it contradicts, as indices into the learner's statements(). Empty if
  /// no model of the kind could give that answer, whatever else was said.
  List<Index> conflict = {};
  /// Set if a limit ended the check, and the answer was refused without proof that it is a contradiction.
  Stopped stopped = Stopped::no;

  /// Whether it was accepted.
  explicit operator bool() const { return accepted; }
};

/// What a Session asks of a model's learner. A model is *compatible* if it fits all of statements().
///
///   table()                     the alternatives
///   statements()                those given at the start, then statement_of() each accepted answer
///   tell(question, answer)      takes the answer in; or refuses it, and stays as it was
///   undo()                      forgets the latest accepted answer (called only if there is one)
///   possible(question, answer)  whether some compatible model gives that answer, for any values that
///                               uncertain cells can take; true if in doubt
///   choose(open)                the best of these questions (never none), or nothing if none is worth asking
///
/// A learner whose model takes scales from the table's rows also has hangs_on(leaders): see
/// Session::hangs_on().
template <class L>
concept Learner = requires(L learner, const L fixed, Question question, Answer answer,
                           const List<Question>& open) {
  { fixed.table() } -> std::convertible_to<const Table&>;
  { fixed.statements() } -> std::convertible_to<const Statements&>;
  { learner.tell(question, answer) } -> std::same_as<Verdict>;
  learner.undo();
  { learner.possible(question, answer) } -> std::same_as<bool>;
  { learner.choose(open) } -> std::same_as<std::optional<Question>>;
};

/// An answer in the words of a problem file: "Alba > Brio" or "Alba ~ Brio".
Statement statement_of(const Table& table, Question question, Answer answer);

/// The answer that every compatible model gives, if they agree.
template <class L>
std::optional<Answer> certain_answer(L& learner, Question question) {
  const bool first = learner.possible(question, Answer::first);
  const bool second = learner.possible(question, Answer::second);
  if (!first && !second) return Answer::indifferent;
  if ((first && second) || learner.possible(question, Answer::indifferent)) return std::nullopt;
  return first ? Answer::first : Answer::second;
}

}  // namespace rankwise::elicit

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/elicit/learner.ipp"
#endif
