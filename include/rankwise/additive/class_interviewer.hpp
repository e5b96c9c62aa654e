#pragma once

#include "rankwise/additive/sorting.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/interviewer.hpp"

namespace rankwise {

/// For a ClassInterviewer.
struct ClassInterviewerOptions {
  /// The interview ends once each row that has no example is in one class with this probability.
  double confidence = 0.95;
  /// It also ends after this many answers and skips, and when no row is left.
  std::optional<Index> most_questions = {};
  /// Rows that were skipped join `skipped`.
  ClassOddsOptions odds = {};
  /// It applies to each call of after() on its own.
  Control control = {};
};

/// Asks a person who may err for the class of one row after another: each time the one on which the functions
/// that fit the examples disagree most.
///
///     ClassInterviewer interviewer{sorting_problem};
///     elicit::Step step = *interviewer.after({}).question;
///     step.sorted->given = "fund";
class ClassInterviewer final : public elicit::Interviewer {
 public:
  /// Throws if the confidence is not between 0 and 1.
  explicit ClassInterviewer(SortingProblem problem, ClassInterviewerOptions options = {});

  const Table& table() const override { return problem_.table(); }
  Labels classes() const override { return problem_.classes().labels(); }
  /// Answers of every kind count. Throws InconsistentStatements if the statements that cannot err conflict.
  RANKWISE_INLINE elicit::Standing after(const List<elicit::Step>& steps) override;

 private:
  SortingProblem problem_;
  ClassInterviewerOptions options_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/class_interviewer.ipp"
#endif
