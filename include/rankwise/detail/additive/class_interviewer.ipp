#pragma once

#include <optional>
#include <utility>

#include "rankwise/additive/class_interviewer.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE ClassInterviewer::ClassInterviewer(SortingProblem problem, ClassInterviewerOptions options)
    : problem_{std::move(problem)}, options_{std::move(options)} {
  if (!(options_.confidence > 0 && options_.confidence < 1))
    detail::refuse("the confidence must be above 0 and below 1, such as 0.95, not ", options_.confidence);
}

RANKWISE_INLINE elicit::Standing ClassInterviewer::after(const List<elicit::Step>& steps) {
  Statements said = problem_.statements();
  ClassOddsOptions sampling = options_.odds;
  List<Index> step_of_statement(said.count(), -1);
  List<bool> is_skipped(table().rows(), false);
  for (Index i = 0; i < steps.count(); ++i) {
    const elicit::Step& step = steps[i];
    elicit::require_step(table(), step);
    if (!step.is_skip()) {
      said.add(elicit::evidence_of(table(), step));
      step_of_statement.push_back(i);
    } else if (step.sorted) {
      sampling.skipped.push_back(table().alternatives()[step.sorted->row]);
      is_skipped[step.sorted->row] = true;
    }
  }
  const SortingProblem problem = problem_.with(std::move(said));
  const std::optional<ClassOdds> odds = class_odds(problem, sampling, options_.control);

  elicit::Standing standing;
  standing.classes = classes();
  standing.stopped = odds ? odds->stopped : Stopped::time_limit;
  List<bool> has_example(table().rows(), false);
  for (const ClassExample& example : problem.examples())
    has_example[example.alternative] = has_example[example.alternative] || example.worst == example.best;
  constexpr Index none = -1;
  Index next = odds ? odds->next.value_or(none) : none;
  for (Index a = 0; a < table().rows(); ++a) {
    if (has_example[a] || (odds && odds->probabilities(a, odds->assigned[a]) >= options_.confidence))
      continue;
    standing.contenders.push_back(a);
    if (!odds && next == none && !is_skipped[a]) next = a;
  }
  standing.settled = standing.contenders.empty();
  const bool may_go_on = !options_.most_questions || steps.count() < *options_.most_questions;
  if (next != none && !standing.settled && may_go_on)
    standing.question = elicit::Step{{}, {}, {}, elicit::ClassQuestion{next}};
  if (!odds) return standing;
  standing.assigned = odds->assigned;
  for (const SuspectExample& suspect : odds->suspects) {
    if (step_of_statement[suspect.statement] >= 0)
      standing.doubted.push_back(step_of_statement[suspect.statement]);
  }
  return standing;
}

}  // namespace rankwise
