#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/lp/glpk.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::lp {

RANKWISE_INLINE Result Solver::solve(const Options& options) {
  const Watch watch{{.time_limit = std::max(options.time_limit, 0.0)}};
  at_vertex_ = false;
  if (model_.has_integers()) model_.wake_rows(nullptr, no_work_limit);
  Result relaxed = solve_relaxation(options, watch);
  // Rows that all but contradict each other can defeat the simplex method. A little room ends that.
  for (const double room : {0.15 * tolerance, tolerance, 4 * tolerance}) {
    const bool missed = options.known_feasible && relaxed.status() == Status::infeasible;
    if (!missed && (relaxed.limit() != Limit::numerical || model_.has_integers())) break;
    if (room <= tolerance || options.known_feasible) relaxed = solve_eased(room, options, watch);
  }
  if (options.relax || !model_.has_integers()) {
    at_vertex_ = relaxed.optimal();
    return relaxed;
  }
  if (relaxed.status() == Status::unbounded) return unbounded_or_infeasible(options, watch);
  if (!relaxed.optimal()) return relaxed;
  glpk::Search search{*mirror_, model_, options};
  Result claimed = search.run(watch);
  add_rows(search.take_lazy_rows());
  if (!is_well_scaled(model_)) claimed = doubted(claimed, relaxed.objective());
  return claimed.has_solution() ? confirmed(claimed, options) : claimed;
}

RANKWISE_INLINE Result Solver::optimize(Goal goal, Terms objective, const Options& options) {
  model_.set_objective(goal, std::move(objective));
  return solve(options);
}

RANKWISE_INLINE Matrix Solver::edges() {
  if (!at_vertex_ || !mirror_->usable())
    throw SolverError{"edges need an optimal linear solve in this thread"};
  return glpk::edges(*mirror_);
}

RANKWISE_INLINE void Solver::add_rows(List<Row> rows) {
  for (Row& row : rows) model_.add_row(std::move(row.terms), row.bounds, std::move(row.name));
}

RANKWISE_INLINE Result Solver::solve_relaxation(const Options& options, const Watch& watch) {
  Vector last_cut_off;
  while (true) {
    mirror_->update(model_);
    Result result = glpk::simplex(*mirror_, model_, options, watch);
    const Index batch = model_.variables().count();
    if (result.optimal() && model_.wake_rows(&result.values(), batch / 2 + 1)) continue;
    if (result.status() == Status::unbounded && model_.wake_rows(nullptr, batch + model_.woken().count()))
      continue;
    if (!options.lazy_rows) return result;
    // A row that was never offered might have bounded it.
    if (result.status() == Status::unbounded) return {Status::unknown, Limit::numerical};
    if (!result.optimal()) return result;
    List<Row> rows = model_.violated(options.lazy_rows(result.values()), result.values(), tolerance);
    if (rows.empty()) return result;
    add_rows(std::move(rows));
    const auto stopped = [&](Limit limit) { return Result{Status::unknown, limit, {}, result.objective()}; };
    if (is_stuck(last_cut_off, result.values())) return stopped(Limit::numerical);
    if (watch.seconds_left() <= 0) return stopped(Limit::time);
    if (options.keep_going && !options.keep_going()) return stopped(Limit::callback);
  }
}

RANKWISE_INLINE Result Solver::solve_eased(double room, const Options& options, const Watch& watch) {
  List<Bounds> original;
  for (const Row& row : model_.rows()) original.push_back(row.bounds);
  for (Index i = 0; i < original.count(); ++i) {
    const double by = room * largest_coefficient(model_.rows()[i].terms);
    model_.set_row_bounds(i, {original[i].lower - by, original[i].upper + by});
  }
  return solve_then_restore(options, watch, [&] {
    for (Index i = 0; i < original.count(); ++i) model_.set_row_bounds(i, original[i]);
  });
}

RANKWISE_INLINE Result Solver::unbounded_or_infeasible(Options options, const Watch& watch) const {
  options.time_limit = watch.seconds_left();
  const Result any = Solver{model_}.optimize(Goal::minimize, {}, options);
  return {any.has_solution() ? Status::unbounded : any.status(), any.limit()};
}

RANKWISE_INLINE Limit Solver::cause_of_doubt(const Result& claimed) {
  return claimed.limit() == Limit::none ? Limit::numerical : claimed.limit();
}

RANKWISE_INLINE Result Solver::doubted(const Result& claimed, double relaxed_optimum) {
  const Limit doubt = cause_of_doubt(claimed);
  if (!claimed.has_solution()) return {Status::unknown, doubt, {}, relaxed_optimum};
  return {Status::feasible, doubt, Solution{claimed.objective(), claimed.values(), {}}, relaxed_optimum};
}

RANKWISE_INLINE Result Solver::confirmed(const Result& claimed, const Options& options) {
  const List<Variable> original = model_.variables();
  const auto bound_integers = [&](const auto& bounds_of) {
    for (Index j = 0; j < original.count(); ++j) {
      if (original[j].kind == Kind::integer) model_.set_variable_bounds(j, bounds_of(j));
    }
  };
  const auto restore = [&] { bound_integers([&](Index j) { return original[j].bounds; }); };
  bound_integers([&](Index j) { return exactly(std::round(claimed.values()[j])); });
  const Result fixed = solve_then_restore({.lazy_rows = options.lazy_rows}, Watch{{}}, restore);
  const Limit doubt = cause_of_doubt(claimed);
  if (!fixed.optimal()) return {Status::unknown, doubt, {}, claimed.bound()};
  const double scale = std::max(largest_coefficient(model_.objective()), std::abs(fixed.objective()));
  const bool proved =
      std::abs(fixed.objective() - claimed.bound().value_or(infinity)) <= 5 * tolerance * scale;
  Vector values = fixed.values();
  for (Index j = 0; j < original.count(); ++j) {
    if (original[j].kind == Kind::integer) values[j] = std::round(values[j]);
  }
  if (!holds_with_exact_integers(model_, values)) return {Status::unknown, doubt, {}, claimed.bound()};
  return {proved ? Status::optimal : Status::feasible, proved ? Limit::none : doubt,
          Solution{fixed.objective(), std::move(values), {}}, claimed.bound()};
}

RANKWISE_INLINE Result solve(Model model, const Options& options) {
  return Solver{std::move(model)}.solve(options);
}

}  // namespace rankwise::lp
