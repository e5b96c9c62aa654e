#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "rankwise/detail/additive/function_distance.hpp"
#include "rankwise/detail/additive/marginal_bands.hpp"
#include "rankwise/detail/additive/uta_program.hpp"

namespace rankwise::detail {

/// The solutions of UTA's program whose total error is at most some cap.
class NearOptimal {
 public:
  /// Solves the program. No watch can stop this, as there would be nothing to show. Both must outlive it.
  NearOptimal(const AdditiveProblem& problem, UtaProgram& program)
      : problem_{problem},
        program_{program},
        solving_{program.options(true)},
        region_{program.region()},
        solver_{region_.closure()} {
    lp::Result least = solver_.optimize(lp::Goal::minimize, program.total_error(), program.options(false));
    if (!least.solved_or_infeasible("the least total error") || !program.hard_rows_hold()) {
      Conflict conflict = program.conflict(problem);
      if (!conflict.statements.empty()) throw InconsistentStatements{std::move(conflict)};
      least = solver_.solve(solving_).expect_optimal("the least total error");
    }
    optimum_ = least.values();
    least_error_ = program.cuts() ? program.cuts()->at(optimum_).total : std::max(least.objective(), 0.0);
    least_objective_ = program.cuts() ? least_error_ - program.cuts()->offset() : least_error_;
    region_cap_ = region_.base.add_row(program.total_error(), lp::unrestricted);
    cap_ = solver_.model().add_row(program.total_error(), lp::unrestricted);
    allow(0);
  }

  double least_error() const { return least_error_; }
  const Region& region() const { return region_; }

  void allow(double further_error) {
    const lp::Bounds cap =
        lp::at_most(least_objective_ + tolerance::tie * std::abs(least_objective_) + further_error);
    solver_.model().set_row_bounds(cap_, cap);
    region_.base.set_row_bounds(region_cap_, cap);
  }

  /// All lower ends come first, since neighbouring breakpoints reach theirs at neighbouring solutions.
  List<MarginalBand> bands(Watch& watch) {
    const auto ends = [&](lp::Goal goal) {
      return marginal_bands(problem_.feature_map(), [&](const auto& coefficients) {
        if (!watch.keep_going("post-optimality", 0)) return Interval{0, 1};
        const double end = optimum(goal, lp::terms_of(coefficients())).objective();
        return Interval{end, end};
      });
    };
    List<MarginalBand> found = ends(lp::Goal::minimize);
    const List<MarginalBand> upper = ends(lp::Goal::maximize);
    for (Index j = 0; j < found.count(); ++j) {
      for (Index k = 0; k < found[j].values.count(); ++k) found[j].values[k].high = upper[j].values[k].high;
    }
    return found;
  }

  struct Extremes {
    List<Interval> weights;
    List<Vector> solutions;  ///< With each weight at its least, and then its greatest.
    Vector centre;           ///< Nearest to straight marginals with the mean of their weights.
  };

  Extremes extreme_weights(Watch& watch) {
    Extremes found;
    for (Index j = 0; j < criteria(); ++j)
      found.weights.push_back(range(problem_.weight_map().row(j), watch, found.solutions));
    if (found.solutions.empty()) found.solutions.push_back(optimum_);
    even_out(found, watch);
    found.centre = Vector::Zero(optimum_.size());
    for (const Vector& solution : found.solutions)
      found.centre += solution / static_cast<double>(found.solutions.count());
    if (problem_.parameters() == criteria()) return found;
    const Vector target =
        straight_function(problem_.feature_map(), problem_.weight_map() * theta_in(found.centre));
    found.centre = FunctionDistance{problem_, region_}.nearest(solver_, target, std::move(found.centre),
                                                               watch, solving_);
    return found;
  }

  /// A solution may lie on the boundary of a strict hard row. This gives the nearest one where all such rows
  /// hold by half of the widest margin that they can share, if there is any.
  Vector strictly_inside(const Vector& solution) const {
    const auto is_tight = [&](const PreferenceRow& row) {
      return row.sense == Sense::strict &&
             LinearConstraint{row.terms, row.value}.slack(solution) > -tolerance::clear_gap;
    };
    if (region_.min_margin > 0 || std::ranges::none_of(region_.rows, is_tight)) return solution;
    RowProbe::Finding widest = RowProbe{region_, {}}.check({});
    if (!widest.point) return solution;
    Region inner = region_;
    for (PreferenceRow& row : inner.rows) {
      if (row.sense == Sense::strict) row.value += widest.margin / 2 * row.scale();
    }
    lp::Solver solver{inner.closure()};
    Watch unlimited{{}};
    return FunctionDistance{problem_, inner}.nearest(solver, theta_in(solution), std::move(*widest.point),
                                                     unlimited, solving_);
  }

  /// Errors of either sign can mend a comparison from either side. Among those of one function, each
  /// alternative's least errors occur together, and so do its greatest. This takes the middle.
  Vector with_even_errors(const Vector& solution, Watch& watch) {
    if (!program_.has_loose_errors() || least_error_ <= rounding_tolerance ||
        !watch.keep_going("post-optimality", 0))
      return solution;
    lp::Model& model = solver_.model();
    List<lp::Bounds> bounds;
    for (Index k = 0; k < problem_.parameters(); ++k) {
      bounds.push_back(model.variables()[k].bounds);
      model.set_variable_bounds(k, lp::exactly(solution[k]));
    }
    const lp::Result least = solver_.optimize(lp::Goal::minimize, program_.net_error(), solving_);
    const lp::Result most = solver_.optimize(lp::Goal::maximize, program_.net_error(), solving_);
    for (Index k = 0; k < bounds.count(); ++k) model.set_variable_bounds(k, bounds[k]);
    return least.optimal() && most.optimal() ? Vector{(least.values() + most.values()) / 2} : solution;
  }

  Vector theta_in(const Vector& solution) const { return solution.head(problem_.parameters()); }

 private:
  Index criteria() const { return problem_.table().columns(); }

  /// The range of a linear function of θ. The solutions at its ends are added to `ends`.
  Interval range(const Vector& objective, Watch& watch, List<Vector>& ends) {
    Interval found{0, 1};
    for (const lp::Goal goal : {lp::Goal::minimize, lp::Goal::maximize}) {
      if (!watch.keep_going("post-optimality", 0)) break;
      const lp::Result end = optimum(goal, lp::terms_of(objective));
      (goal == lp::Goal::minimize ? found.low : found.high) = end.objective();
      ends.push_back(end.values());
    }
    return found;
  }

  lp::Result optimum(lp::Goal goal, lp::Terms objective) {
    return solver_.optimize(goal, std::move(objective), solving_).expect_optimal("post-optimality");
  }

  /// Where many solutions have one weight at an end of its range, takes that whose weights are most nearly
  /// equal.
  void even_out(Extremes& found, Watch& watch) {
    const auto is_free = [](Interval weight) { return weight.high - weight.low > rounding_tolerance; };
    const auto free_weights = std::ranges::count_if(found.weights, is_free);
    if (watch.stopped() != Stopped::no || free_weights == 0) return;
    List<lp::Terms> weights;
    for (Index j = 0; j < criteria(); ++j) weights.push_back(lp::terms_of(problem_.weight_map().row(j)));
    const Vector equal =
        straight_function(problem_.feature_map(), Vector::Constant(criteria(), share(1, criteria())));
    std::optional<Vector> evenest;
    for (Index j = 0; j < criteria(); ++j) {
      if (!is_free(found.weights[j])) {  // Every solution has it at both ends.
        if (!evenest)
          evenest = nearest_solution(solver_, weights, equal, found.solutions[2 * j], watch, solving_);
        found.solutions[2 * j] = found.solutions[2 * j + 1] = *evenest;
        continue;
      }
      if (free_weights <= 2) continue;  // One fixes the other.
      const Index row = solver_.model().add_row(weights[j], lp::unrestricted);
      for (const Index end : {2 * j, 2 * j + 1}) {
        solver_.model().set_row_bounds(
            row, end == 2 * j ? lp::at_most(found.weights[j].low) : lp::at_least(found.weights[j].high));
        found.solutions[end] =
            nearest_solution(solver_, weights, equal, std::move(found.solutions[end]), watch, solving_);
      }
      solver_.model().set_row_bounds(row, lp::unrestricted);
    }
  }

  const AdditiveProblem& problem_;
  const UtaProgram& program_;
  lp::Options solving_;
  Region region_;
  lp::Solver solver_;
  Vector optimum_;
  double least_error_ = 0;
  double least_objective_ = 0;
  Index cap_ = 0;
  Index region_cap_ = 0;
};

}  // namespace rankwise::detail
