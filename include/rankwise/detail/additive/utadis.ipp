#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/additive/sorting.hpp"
#include "rankwise/detail/additive/class_region.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

/// The program of UTADIS, with a margin for the examples that starts at 0.
class UtadisProgram {
 public:
  UtadisProgram(const ClassRegion& classes, double delta) : solver_{classes.of_model().base} {
    const SortingProblem& sorting = classes.sorting();
    const AdditiveProblem& problem = classes.problem();
    margin_ = solver_.model().add_variable(lp::exactly(0));
    for (const PreferenceRow& row : classes.order()) add(row, delta, false, true);
    // A strict statement keeps some room, but never so much that the statements would conflict.
    const double room = std::min(delta, problem.widest_margin().value_or(0) / 2);
    for (const PreferenceRow& whole : problem.rows()) {
      const bool may_err =
          whole.statement != PreferenceRow::structural && sorting.is_doubtful(whole.statement);
      const double gap = may_err ? delta : std::max(room * whole.scale(), problem.options().min_margin);
      for (const PreferenceRow& row : whole.inequalities()) add(row, gap, may_err, false);
    }
    for (const ClassExample& example : sorting.examples()) {
      for (const PreferenceRow& row : classes.rows_of(example))
        add(row, delta, !sorting.statements()[example.statement].certain, true);
    }
  }

  /// The variables, and the total error.
  std::pair<Vector, double> solve(const Watch& watch) {
    const lp::Result least =
        solver_.optimize(lp::Goal::minimize, errors_, {.time_limit = watch.seconds_left()});
    if (least.limit() == lp::Limit::time) refuse("UTADIS found no function within the time limit; raise it");
    if (!least.solved_or_infeasible("the least error of UTADIS"))
      refuse("UTADIS cannot meet the statements that must hold; try a smaller delta, or drop some of them");
    if (least.objective() > rounding_tolerance) return {least.values(), least.objective()};
    for (const lp::Term& error : errors_) solver_.model().set_variable_bounds(error.variable, lp::exactly(0));
    solver_.model().set_variable_bounds(margin_, {0, 1});
    const lp::Result widest =
        solver_.optimize(lp::Goal::maximize, {{margin_, 1}}, {.time_limit = watch.seconds_left()});
    return {widest.optimal() ? widest.values() : least.values(), 0};
  }

 private:
  void add(PreferenceRow row, double gap, bool may_err, bool has_margin) {
    lp::Model& model = solver_.model();
    if (may_err) row.terms.push_back(errors_.emplace_back(lp::Term{model.add_variable(lp::at_least(0)), 1}));
    if (has_margin) row.terms.push_back({margin_, -1});
    model.add_row(std::move(row.terms), lp::at_least(row.value + (row.sense == Sense::strict ? gap : 0)));
  }

  lp::Solver solver_;
  Index margin_ = 0;
  lp::Terms errors_;
};

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE UtadisFit utadis(const SortingProblem& problem, const UtadisOptions& options,
                                 const Control& control) {
  const Index count = problem.classes().count();
  if (!(options.delta >= detail::tolerance::clear_gap && options.delta <= detail::share(1, count)))
    detail::refuse("delta must be above 0 and at most 1/", count, " for ", count, " classes, not ",
                   options.delta);
  if (problem.examples().empty()) detail::refuse("UTADIS needs at least one example of a class");
  const Watch watch{control};
  std::optional<AdditiveProblem> functions = problem.exact_problem();
  if (!functions) {
    detail::refuse(
        "the labels cut the general model too often for UTADIS; use model = \"piecewise\" with some "
        "segments");
  }
  if (!functions->rank_rows().empty()) {
    detail::refuse(problem.statements().describe(functions->rank_rows()[0].statement),
                   ": UTADIS cannot keep a rank requirement; state it as comparisons");
  }
  const detail::ClassRegion classes{problem, *functions};
  const auto [point, error] = detail::UtadisProgram{classes, options.delta}.solve(watch);
  ClassRule rule{functions->valuation(point.head(functions->parameters())).function,
                 problem.classes().labels(), point.segment(classes.threshold(1), count - 1)};
  Classification classified = rule.classify(problem.table());
  List<Index> misfits;
  for (const ClassExample& example : problem.examples()) {
    const Index found = classified.assigned[example.alternative];
    if (found < example.worst || found > example.best) misfits.push_back(example.statement);
  }
  return {std::move(rule), std::move(classified), error, {std::move(misfits), problem.statements()}};
}

}  // namespace rankwise
