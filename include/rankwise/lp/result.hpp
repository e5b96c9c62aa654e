#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "rankwise/lp/model.hpp"

namespace rankwise::lp {

/// What a solve established. Why it ended early, if it did, is Result::limit().
enum class Status {
  optimal,
  feasible,  ///< There is a solution, not proved optimal.
  infeasible,
  unbounded,
  unknown,
};

/// What ended a solve early. `numerical` means that the solver's answer could not be confirmed.
enum class Limit { none, time, iterations, nodes, callback, numerical };

/// The limits and callbacks of one solve, which runs on the calling thread.
struct Options {
  /// In seconds. Limit::time is reported only once they have passed in full, so a caller who passes the time
  /// that it has left finds none left afterwards.
  double time_limit = infinity;
  /// Simplex pivots in one relaxation. Without it, a generous multiple of the size guards against cycling.
  std::optional<std::int64_t> iteration_limit = {};
  /// Branch-and-bound nodes. Unlike a time limit, it stops at the same place on every machine.
  std::int64_t node_limit = std::numeric_limits<std::int64_t>::max();
  /// Given the variables' values, which may be fractional, returns rows that they violate; none accepts them.
  /// The rows join the model for good.
  std::function<List<Row>(const Vector&)> lazy_rows = {};
  /// Polled during branch and bound, and between rounds of lazy rows. Return false to stop.
  std::function<bool()> keep_going = {};
  /// Solve the linear relaxation only, as if no variable were an integer.
  bool relax = false;
  /// An earlier solve found the rows feasible. If they miss by a rounding error now, they are eased by that.
  bool known_feasible = false;
};

/// A solution's numbers. They are recomputed from the rounded integers, so they hold as they stand.
struct Solution {
  double objective = 0;
  Vector values;
  /// The objective's change per unit of each row's binding bound. Empty for a mixed-integer solution.
  Vector duals;
};

/// A solve's outcome. It owns its data, and a temporary one hands out copies, so that
/// `for (double v : lp::solve(model).values())` is safe.
class [[nodiscard]] Result {
 public:
  Result(Status status, Limit limit = Limit::none, std::optional<Solution> solution = {},
         std::optional<double> bound = {})
      : status_{status}, limit_{limit}, solution_{std::move(solution)}, bound_{bound} {}

  Status status() const { return status_; }
  Limit limit() const { return limit_; }
  bool optimal() const { return status_ == Status::optimal; }
  bool has_solution() const { return solution_.has_value(); }

  /// This, values() and duals() throw a SolverError unless has_solution().
  double objective() const { return solution().objective; }
  const Vector& values() const& { return solution().values; }
  Vector values() const&& { return solution().values; }
  const Vector& duals() const& { return solution().duals; }
  Vector duals() const&& { return solution().duals; }

  /// A value that no solution can better, if one is known.
  std::optional<double> bound() const { return optimal() ? objective() : bound_; }

  /// For programs that have an optimum by construction: throws a SolverError if none was found.
  Result expect_optimal(std::string_view purpose) &&;

  /// For programs that are bounded and run without limits: true if solved, false if infeasible, else throws.
  bool solved_or_infeasible(std::string_view purpose) const;

 private:
  const Solution& solution() const;

  Status status_;
  Limit limit_;
  std::optional<Solution> solution_;
  std::optional<double> bound_;
};

}  // namespace rankwise::lp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/lp/result.ipp"
#endif
