#pragma once

#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/elicit/step.hpp"

namespace rankwise::elicit {

/// Where an interview stands after some steps. Alternatives are rows of the table.
struct [[nodiscard]] Standing {
  /// What to ask next, or nothing if the interview is over. Set its answer and append it to the steps.
  /// Appended as it is, it is a skip.
  std::optional<Step> question;
  /// Whether that question was answered before, and is put again because the result hangs on it.
  bool is_check = false;
  /// Whether criteria interact, so that the cells which two made-up alternatives share must be shown too.
  bool shared_cells_matter = false;

  /// The likeliest holders of the places that were asked for, best first. There are none if rows are put in
  /// classes.
  List<Index> ranking;
  /// How many of those places, from the first on, are probable enough.
  Index probable_places = 0;
  /// Whether they all are, and hang on no other row.
  bool settled = false;
  /// Whether they also follow from the statements that are taken as true, whatever was answered.
  bool certain = false;
  /// The probability that the whole of `ranking` is right, if the model has odds.
  std::optional<double> confidence;
  /// For each row, the probability that it is the best. It is empty if the model has no odds.
  List<double> odds;

  /// Those that may yet take the first place which is not probable enough, or whose class is in doubt.
  List<Index> contenders;
  /// Rows beyond `ranking` that equal its last one, on paper or by an answer. `confidence` counts them alike.
  List<Index> tied;
  /// Rows that set an end of an observed range, and without which the statements would not decide the places.
  List<Index> hangs_on;
  /// The steps, from 0, whose answers are probably mistaken.
  List<Index> doubted;

  /// If rows are put in classes: those to choose from, worst to best, and each row's likeliest.
  Labels classes;
  List<Index> assigned;

  Stopped stopped = Stopped::no;

  bool done() const { return !question; }
  /// The first of `ranking`, which must not be empty.
  Index leader() const { return ranking.front(); }
};

/// Chooses the questions for a person who may err. It never refuses an answer, and the steps are the
/// caller's, so a terminal, a window or a server can hold the interview, and take back any step.
///
///     List<elicit::Step> steps;
///     while (auto step = interviewer.after(steps).question) {
///       step->answer = ask_someone(*step);
///       steps.push_back(*step);
///     }
///
/// See AdditiveInterviewer, ClassInterviewer and srmp::Interviewer.
class Interviewer {
 public:
  virtual ~Interviewer() = default;

  /// The alternatives.
  virtual const Table& table() const = 0;
  /// The answers to a ClassQuestion, from the worst class to the best, if it asks such.
  virtual Labels classes() const { return {}; }
  /// Weighs all the steps, and chooses the next question. Throws if a step does not fit the table.
  virtual Standing after(const List<Step>& steps) = 0;
};

}  // namespace rankwise::elicit
