#pragma once

#include <cstdint>
#include <memory>

#include "rankwise/lp/result.hpp"

namespace rankwise::lp {

/// Owns a Model and solves it as often as it is edited, each time from the last basis.
///
///     lp::Solver solver{model};
///     const lp::Result first = solver.solve();
///     solver.model().set_objective(lp::Goal::minimize, {{x, 1}});
///     const lp::Result second = solver.solve();  // warm
///
/// Every linear optimum and every claim of linear infeasibility is checked against the model as it was
/// stated, and an integer solution is recomputed with its integers fixed.
///
/// Use a Solver from one thread at a time. Moving it to another thread is safe, but it then starts cold, and
/// its memory inside the back end stays with the first thread.
class Solver {
 public:
  explicit Solver(Model model = {});
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// The program, to read or to edit between solves. Lazy rows join it as solves need them.
  Model& model() & { return model_; }
  const Model& model() const& { return model_; }
  Model model() const&& { return model_; }

  /// An infeasible or unbounded program, or a limit, is a Result. A fatal error in the back end throws a
  /// SolverError, after which the Solver can be used again.
  Result solve(const Options& options = {});

  /// Sets the objective and solves.
  Result optimize(Goal goal, Terms objective, const Options& options = {});

  /// Straight after an optimal linear solve: the directions, as columns, in which edges leave its vertex.
  /// That vertex also minimises every objective that falls along none of them. At any other time it throws.
  Matrix edges();

  /// The simplex pivots made so far: a measure of work that does not depend on the machine's speed.
  std::int64_t pivots() const;

 private:
  Model model_;
  std::unique_ptr<detail::solving::Driver> driver_;
};

/// Solves a model once.
Result solve(Model model, const Options& options = {});

}  // namespace rankwise::lp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/lp/solver.ipp"
#endif
