#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/core/error_model.hpp"
#include "rankwise/core/prior.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/elicit/interviewer.hpp"

namespace rankwise {

/// For an AdditiveInterviewer.
struct InterviewerOptions {
  /// The places to be found: 1 for the winner, or the number of alternatives for the whole ranking.
  Index top = 1;
  /// The interview ends once those places, all together, are this probable. It must be below 1.
  double confidence = 0.95;
  /// Asks about made-up alternatives that differ on two criteria, in place of the table's rows.
  bool tradeoffs = false;
  /// It also ends after this many answers and skips. Without it, there may be 60 for each place.
  std::optional<Index> most_questions = {};
  /// How many value functions are drawn for each question. There are more if the confidence needs them.
  Index samples = 4096;
  /// Without it, default_prior() applies.
  std::optional<Prior> prior = {};
  /// What is believed at the start of how the person errs.
  ErrorModel errors = elicit::answer_errors;
  std::uint64_t seed = 1;
  /// It applies to each call of after() on its own.
  Control control = {};
};

/// Interviews a person who may err, under any additive model.
///
///     AdditiveInterviewer interviewer{problem, {.confidence = 0.9}};
///     const elicit::Standing standing = interviewer.after(steps);
///
/// Answers are evidence, under the error model that smaa() uses, so a contradiction only shifts the odds. The
/// question is the one whose answer is expected to tell most about the places, which may be an old one again.
/// The same steps always give the same standing, unless the Control stops the work.
class AdditiveInterviewer final : public elicit::Interviewer {
 public:
  /// Throws InconsistentStatements if the statements that cannot err conflict, and an InputError for an
  /// option out of its range, or for trade-offs on a table in which fewer than two criteria vary.
  explicit AdditiveInterviewer(const AdditiveProblem& problem, InterviewerOptions options = {});

  const Table& table() const override { return stated_.problem().table(); }
  RANKWISE_INLINE elicit::Standing after(const List<elicit::Step>& steps) override;

  /// The problem with the answers added as evidence, for analyze() or smaa().
  AdditiveProblem problem_after(const List<elicit::Step>& steps) const;

 private:
  CompatibleSet stated_;
  InterviewerOptions options_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/interviewer.ipp"
#endif
