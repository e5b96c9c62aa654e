#pragma once

#include <memory>
#include <utility>

#include "rankwise/detail/lp/glpk.hpp"

namespace rankwise::lp {

/// Owns a Model and solves it as often as it is edited, each time from the last basis.
///
///     lp::Solver solver{model};
///     const lp::Result first = solver.solve();
///     solver.model().set_objective(lp::Goal::minimize, {{x, 1}});
///     const lp::Result second = solver.solve();  // warm
///
/// Use a Solver from one thread at a time. Moving it to another thread is safe, but its memory inside GLPK
/// then stays with the first.
class Solver {
 public:
  explicit Solver(Model model = {}) : model_{std::move(model)} {}

  Model& model() { return model_; }
  const Model& model() const { return model_; }

  /// An infeasible or unbounded program, or a limit, is a Result. A fatal error in GLPK throws SolverError.
  Result solve(const Options& options = {});

  /// Sets the objective and solves.
  Result optimize(Goal goal, Terms objective, const Options& options = {});

  /// Straight after an optimal linear solve: the directions, as columns, in which edges leave its vertex.
  /// That vertex also minimises every objective that falls along none of them.
  Matrix edges();

  /// The simplex pivots made so far: a measure of work that does not depend on the machine's speed.
  Index pivots() const { return glpk::pivots(*mirror_); }

 private:
  void add_rows(List<Row> rows);

  Result solve_relaxation(const Options& options, const Watch& watch);

  /// Each row's bounds are widened by `room` times its largest coefficient, for this solve only.
  Result solve_eased(double room, const Options& options, const Watch& watch);

  template <class Restore>
  Result solve_then_restore(const Options& options, const Watch& watch, const Restore& restore) {
    try {
      Result result = solve_relaxation(options, watch);
      restore();
      return result;
    } catch (...) {
      restore();
      throw;
    }
  }

  /// An unbounded relaxation leaves open whether there is an integer point at all.
  Result unbounded_or_infeasible(Options options, const Watch& watch) const;

  static Limit cause_of_doubt(const Result& claimed);

  /// Keeps the search's solution, but no claim beyond what the relaxation proves.
  static Result doubted(const Result& claimed, double relaxed_optimum);

  /// Branch and bound works to looser tolerances than the simplex, and can lean on an almost-integer value.
  /// So the integers are fixed and the rest is solved again.
  Result confirmed(const Result& claimed, const Options& options);

  Model model_;
  std::unique_ptr<glpk::Mirror> mirror_ = std::make_unique<glpk::Mirror>();
  bool at_vertex_ = false;
};

/// Solves a model once.
Result solve(Model model, const Options& options = {});

}  // namespace rankwise::lp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/lp/solver.ipp"
#endif
