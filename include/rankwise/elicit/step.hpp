#pragma once

#include <optional>
#include <string>

#include "rankwise/core/error_model.hpp"
#include "rankwise/elicit/learner.hpp"

namespace rankwise::elicit {

/// What is believed at first of a person in an interview: that they probably tell close cases apart, and slip
/// now and then. Their answers can overturn either belief.
inline constexpr ErrorModel answer_errors{
    .least_sharpness = 5, .most_sharpness = 20'000, .mean_slip_rate = 0.07, .sharpness_tilt = 0.33};

/// Two alternatives that are not in the table. Each has a value for every criterion, in the user's units, and
/// a level is its position.
struct MadeUpPair {
  List<double> first;
  List<double> second;

  bool operator==(const MadeUpPair&) const = default;
};

/// A row that is to be put in a class.
struct ClassQuestion {
  Index row = 0;
  std::optional<std::string> given = {};  ///< The name of the class. Nothing for a skip.

  bool operator==(const ClassQuestion&) const = default;
};

/// A question that was answered, or else skipped.
struct Step {
  Question question;             ///< The pair, in the order in which it was told.
  std::optional<Answer> answer;  ///< Nothing for a skip.
  /// In a trade-off question these are compared, and `question` means nothing.
  std::optional<MadeUpPair> made_up = {};
  /// If this is set, it holds both the question and its answer.
  std::optional<ClassQuestion> sorted = {};

  bool compares_rows() const { return !made_up && !sorted; }
  bool is_skip() const { return sorted ? !sorted->given : !answer; }

  /// Whether both put the same alternatives, on either side.
  bool asks_the_same_as(const Step& other) const;

  /// The same question and the same answer.
  bool operator==(const Step&) const = default;
};

/// Throws unless a question names two different rows of the table.
void require_question(const Table& table, Question question);

/// The same for a step, whose made-up alternatives must differ, and have a possible value for each criterion.
void require_step(const Table& table, const Step& step);

/// How many of the steps are not skips.
Index count_answers(const List<Step>& steps);

/// An answered step as a statement that may err: "Alba > Brio", "Coda in fund", or
/// "(price: 30, reach: 400) > (price: 35, reach: 500)". Throws for a skip.
Statement evidence_of(const Table& table, const Step& step);

}  // namespace rankwise::elicit

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/elicit/step.ipp"
#endif
