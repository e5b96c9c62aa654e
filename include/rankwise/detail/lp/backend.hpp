#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/result.hpp"

namespace rankwise::detail::solving {

/// How to run the simplex method once. The Driver tries several of these, until an answer passes its checks.
/// A back end may pass over a setting that it does not have.
struct SimplexRun {
  enum class Method {
    warm,  ///< From the last basis, by whichever method suits the edits since. The others start afresh.
    primal,
    dual,
  };

  Method method = Method::warm;
  double accuracy = tolerance::simplex;  ///< Of primal and of dual feasibility.
  bool allows_tiny_pivots = false;       ///< Use the textbook ratio test, which overlooks no small entry.
  bool ends_exactly = false;  ///< Finish in rational or extended arithmetic, if that is affordable.
  double seconds = infinity;
  std::int64_t pivots = 0;  ///< The most that it may make.
};

/// What a back end says of a linear program, in the model's units. The Driver believes none of it unchecked.
struct LinearClaim {
  lp::Status status = lp::Status::unknown;
  lp::Limit limit = lp::Limit::none;
  Vector values = {};  ///< The optimum, or the last point of an infeasible program.
  Vector duals = {};   ///< With an optimum: the objective's change per unit of each row's bound.
  /// With `infeasible`: multipliers of the rows, of either sign, of which one set should be a Farkas proof.
  List<Vector> dual_rays = {};
};

/// How to run one branch and bound. The callbacks may throw, and the back end must pass that on.
struct IntegerRun {
  double seconds = infinity;
  /// To be called as the search goes on, with the count of nodes that it has begun. Any answer but
  /// Limit::none ends the search, and is its limit.
  std::function<lp::Limit(std::int64_t nodes)> poll;
  /// Empty unless there are lazy rows. It gives those that cut off a node's solution, or nothing if the
  /// search must end with Limit::numerical. A back end that cannot add rows during its search never calls it:
  /// the Driver then adds the rows that the answer breaks, and searches again.
  std::function<std::optional<List<lp::Row>>(const Vector& values)> lazy_rows;
};

/// What the library needs of a solver. Lazy rows, retries, easing and all checks are the Driver's, so a back
/// end only translates. It must print nothing, and turn a fatal error into a SolverError.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// Brings its own copy of the model up to date, and keeps its basis. New variables and rows are among the
  /// changes; the objective is not, and may always differ. With `everything` the lists mean nothing.
  virtual void update(const lp::Model& model, const lp::Model::Changes& changes) = 0;

  /// Solves the linear relaxation. No bounds cross.
  virtual LinearClaim solve_linear(const SimplexRun& run) = 0;

  /// Branch and bound, straight after the relaxation was solved to its optimum. The result has the best
  /// solution and bound, to the back end's own tolerances. Lazy rows do not stay in its copy of the model.
  virtual lp::Result solve_integer(const IntegerRun& run) = 0;

  /// After an optimal solve_linear(): a column for each edge that leaves the vertex.
  virtual Matrix edges() = 0;

  /// The pivots made so far. It may be asked during a callback.
  virtual std::int64_t pivots() const = 0;
};

}  // namespace rankwise::detail::solving
