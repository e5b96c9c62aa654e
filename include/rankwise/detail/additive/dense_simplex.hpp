#pragma once

#include <optional>

#include "rankwise/lp/model.hpp"

namespace rankwise::detail {

/// A simplex method on a dense tableau, for the many tiny programs whose cost in a general solver is nearly
/// all overhead. It is cheap to copy, and starts from its last basis after any change.
///
/// Every variable is bounded, so any multipliers of the rows prove a bound. Each answer is checked that way
/// against the rows as given. One that fails the check is `unknown`, so lp::Solver must stand behind this.
class DenseSimplex {
 public:
  enum class Status { optimal, infeasible, unknown };

  /// With finite bounds for each variable, and no rows.
  explicit DenseSimplex(const List<lp::Bounds>& variables);

  /// The variables and rows of a model, and then some `extra` variables. Nothing unless the model is small,
  /// and keeps each variable within its own bounds or on a simplex, with no lazy rows.
  static std::optional<DenseSimplex> of(const lp::Model& model, const List<lp::Bounds>& extra = {});

  /// Whether a tableau of this size beats a general solver.
  static bool suits(Index rows, Index variables) { return rows <= 160 && rows * variables <= 40'000; }

  Index rows() const { return basic_.count(); }
  Index add_row(const lp::Terms& terms, lp::Bounds bounds);
  void set_row_bounds(Index row, lp::Bounds bounds);
  /// To be minimised. Variables past the end of `costs` cost nothing.
  void set_objective(const Vector& costs);

  Status solve();

  /// @name After an optimal solve
  /// @{
  double objective() const { return objective_; }
  /// No point has a lower objective. It is within rounding of objective().
  double bound() const { return bound_; }
  Eigen::Map<const Vector> values() const { return {value_.data(), columns_}; }
  /// By how much the least objective rises with a row's bound.
  double dual(Index row) const { return duals_[row]; }
  /// @}

 private:
  double* tableau_row(Index row) { return &tableau_[row * stride_]; }
  const double* given_row(Index row) const { return &given_[row * stride_]; }
  bool is_at_upper(Index column) const { return position_[column] > bounds_[nonbasic_[column]].lower; }

  void restart();
  void price();
  void pivot(Index row, Index column, double leaving_value);
  Status restore_feasibility();
  Status improve();
  Status solve_from_here();
  /// The least of (costs − duals × rows) · x + duals · activities, over the bounds of both.
  double bound_by_duals(bool with_costs);

  Index columns_;
  Index stride_;  // Rows are padded with zeros to whole vectors.
  List<double> given_;
  List<double> costs_;
  List<lp::Bounds> bounds_;  // Of the variables, and then of the rows' activities.
  List<lp::Bounds> reach_;   // Beyond all that a row's activity can be.
  List<double> tableau_;     // The basic variables in terms of the others.
  List<double> reduced_;
  List<Index> basic_;
  List<Index> nonbasic_;
  List<double> position_;  // Of the variable in each column: one of its bounds.
  List<double> level_;     // Of the basic variable in each row.
  List<double> value_;
  List<double> duals_;
  List<double> scratch_;
  bool is_priced_ = false;  // Whether `reduced_` is that of the present costs.
  double objective_ = 0;
  double bound_ = 0;
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/dense_simplex.ipp"
#endif
