#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/detail/lp/backend.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::solving {

/// The textbook simplex method in extended precision, with Bland's rule. It overlooks no small entry, so it
/// settles the small, nearly degenerate programs that defeat a back end with no exact arithmetic of its own.
///
/// Its variables are the model's, and then each row's activity.
class CarefulSimplex {
 public:
  enum class Place { basic, lower, upper, free };

  static bool can_afford(const lp::Model& model) {
    return model.rows().count() * model.variables().count() <= 20'000;
  }

  /// The model must outlive it.
  explicit CarefulSimplex(const lp::Model& model)
      : model_{model}, columns_{model.variables().count()}, nonbasic_{indices(columns_)} {
    for (const lp::Variable& variable : model.variables()) {
      const auto [lower, upper] = bounds_.emplace_back(variable.bounds);
      values_.push_back(lower > -infinity ? lower : upper < infinity ? upper : 0);
    }
    for (const lp::Row& row : model.rows()) {
      basic_.push_back(bounds_.count());
      bounds_.push_back(row.bounds);
      List<Real>& entries = tableau_.emplace_back(columns_, 0);
      for (const auto& [variable, coefficient] : row.terms) entries[variable] += coefficient;
    }
    values_.resize(bounds_.size());
  }

  LinearClaim solve(std::int64_t pivots) {
    for (; pivots > 0; --pivots) {
      const bool is_feasible = price();
      const std::optional<Index> column = entering();
      if (!column) return claim(is_feasible);
      if (!advance(*column)) return {.status = is_feasible ? lp::Status::unbounded : lp::Status::unknown};
    }
    return {.limit = lp::Limit::iterations};
  }

  Place place_of(Index variable) const {
    if (std::ranges::count(basic_, variable) > 0) return Place::basic;
    const auto [lower, upper] = bounds_[variable];
    return values_[variable] == lower   ? Place::lower
           : values_[variable] == upper ? Place::upper
                                        : Place::free;
  }

 private:
  using Real = long double;

  /// -1 below its bounds, and 1 above them.
  int side_of(Index variable) const {
    const Real value = values_[variable];
    return value < bounds_[variable].lower - tolerance::tie   ? -1
           : value > bounds_[variable].upper + tolerance::tie ? 1
                                                              : 0;
  }

  /// Sets the basic values and the costs: those of the objective if it returns true, and else of the bounds
  /// missed.
  bool price() {
    costs_.assign(bounds_.size(), 0);
    bool is_feasible = true;
    for (Index i = 0; i < basic_.count(); ++i) {
      Real& value = values_[basic_[i]] = 0;
      for (Index c = 0; c < columns_; ++c) value += tableau_[i][c] * values_[nonbasic_[c]];
      costs_[basic_[i]] = side_of(basic_[i]);
      is_feasible = is_feasible && costs_[basic_[i]] == 0;
    }
    if (is_feasible) {
      for (const auto& [variable, cost] : model_.objective()) costs_[variable] += sign() * cost;
    }
    reduced_.assign(nonbasic_.size(), 0);
    for (Index c = 0; c < columns_; ++c) {
      reduced_[c] = costs_[nonbasic_[c]];
      for (Index i = 0; i < basic_.count(); ++i) reduced_[c] += costs_[basic_[i]] * tableau_[i][c];
    }
    return is_feasible;
  }

  double sign() const { return model_.goal() == lp::Goal::minimize ? 1 : -1; }

  std::optional<Index> entering() const {
    std::optional<Index> first;
    for (Index c = 0; c < columns_; ++c) {
      const Index k = nonbasic_[c];
      const bool has_room = reduced_[c] < 0 ? values_[k] < bounds_[k].upper : values_[k] > bounds_[k].lower;
      if (has_room && std::abs(reduced_[c]) > tolerance::tie && (!first || k < nonbasic_[*first])) first = c;
    }
    return first;
  }

  /// Moves a column's variable until it or a basic one meets a bound. False if none ever does.
  bool advance(Index column) {
    const Index moving = nonbasic_[column];
    const Real direction = reduced_[column] < 0 ? 1 : -1;
    double stop = direction > 0 ? bounds_[moving].upper : bounds_[moving].lower;
    Real room = std::abs(stop - values_[moving]);
    std::optional<Index> leaving;
    for (Index i = 0; i < basic_.count(); ++i) {
      const Index k = basic_[i];
      const Real rate = direction * tableau_[i][column];
      if (std::abs(rate) < tolerance::sum_noise || side_of(k) * rate > 0) continue;
      const double bound = (side_of(k) == 0 ? rate > 0 : rate < 0) ? bounds_[k].upper : bounds_[k].lower;
      const Real own = std::max<Real>((bound - values_[k]) / rate, 0);
      if (own > room || std::isinf(bound) || (own == room && leaving && basic_[*leaving] < k)) continue;
      leaving = i;
      room = own;
      stop = bound;
    }
    if (std::isinf(stop)) return false;
    values_[leaving ? basic_[*leaving] : moving] = stop;
    if (leaving) pivot(*leaving, column);
    return true;
  }

  void pivot(Index row, Index column) {
    List<Real>& solved = tableau_[row];
    const Real entry = std::exchange(solved[column], -1);
    for (Real& other : solved) other /= -entry;
    for (Index i = 0; i < basic_.count(); ++i) {
      if (i == row) continue;
      const Real factor = std::exchange(tableau_[i][column], 0);
      for (Index c = 0; c < columns_; ++c) tableau_[i][c] += factor * solved[c];
    }
    std::swap(basic_[row], nonbasic_[column]);
  }

  LinearClaim claim(bool is_feasible) const {
    Vector values(columns_);
    for (Index j = 0; j < columns_; ++j) values[j] = static_cast<double>(values_[j]);
    Vector duals(basic_.count());
    for (Index i = 0; i < duals.size(); ++i) duals[i] = static_cast<double>(-costs_[columns_ + i]);
    for (Index c = 0; c < columns_; ++c) {
      if (nonbasic_[c] >= columns_) duals[nonbasic_[c] - columns_] = static_cast<double>(reduced_[c]);
    }
    if (!is_feasible) return {.status = lp::Status::infeasible, .values = values, .dual_rays = {duals}};
    return {.status = lp::Status::optimal, .values = values, .duals = sign() * duals};
  }

  const lp::Model& model_;
  Index columns_;
  List<Index> nonbasic_;
  List<Index> basic_;
  List<lp::Bounds> bounds_;
  List<Real> values_;
  List<List<Real>> tableau_;  // Each basic variable in terms of the others.
  List<Real> costs_;
  List<Real> reduced_;
};

}  // namespace rankwise::detail::solving
