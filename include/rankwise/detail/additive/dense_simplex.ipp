#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/detail/additive/dense_simplex.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/simd.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail::tableau {

using Quad = Vectors32::Doubles;
inline constexpr Index quad = Vectors32::doubles;
/// A smaller entry is no pivot.
inline constexpr double least_pivot = 1e-9;

inline void add_multiple(double* to, double factor, const double* from, Index padded) {
  for (Index k = 0; k < padded; k += quad) {
    Quad sum;
    Quad term;
    load(sum, to + k);
    load(term, from + k);
    sum += factor * term;
    store(to + k, sum);
  }
}

inline double dot(const double* one, const double* other, Index padded) {
  Quad sum{};
  for (Index k = 0; k < padded; k += quad) {
    Quad x;
    Quad y;
    load(x, one + k);
    load(y, other + k);
    sum += x * y;
  }
  return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

inline double least_of(double factor, lp::Bounds bounds) {
  return std::min(factor * bounds.lower, factor * bounds.upper);
}

/// Clears a row out of every other row of the tableau.
struct Elimination {
  double* rows;
  Index count;
  Index stride;
  Index pivot_row;
  Index column;

  template <class V>
  [[gnu::always_inline]] void run() const {
    const double* const pivot = rows + pivot_row * stride;
    for (Index i = 0; i < count; ++i) {
      double* const row = rows + i * stride;
      const double factor = row[column];
      if (i == pivot_row || factor == 0) continue;
      for (Index k = 0; k < stride; k += quad) {
        Quad sum;
        Quad term;
        load(sum, row + k);
        load(term, pivot + k);
        sum += factor * term;
        store(row + k, sum);
      }
      row[column] = factor * pivot[column];
    }
  }
};

}  // namespace rankwise::detail::tableau

namespace rankwise::detail {

RANKWISE_INLINE DenseSimplex::DenseSimplex(const List<lp::Bounds>& variables)
    : columns_{variables.count()},
      stride_{tableau::quad * ceil_div(columns_, tableau::quad)},
      costs_(stride_),
      bounds_{variables},
      reduced_(stride_),
      position_(stride_),
      value_(stride_),
      scratch_(stride_) {
  restart();
}

RANKWISE_INLINE std::optional<DenseSimplex> DenseSimplex::of(const lp::Model& model,
                                                             const List<lp::Bounds>& extra) {
  if (!suits(model.rows().count(), model.variables().count()) || model.has_integers() ||
      model.has_lazy_rows())
    return std::nullopt;
  List<lp::Bounds> variables;
  for (const lp::Variable& variable : model.variables()) variables.push_back(variable.bounds);
  const auto only_adds = [&](const lp::Term& term) {
    return term.coefficient > 0 && variables[term.variable].lower >= 0;
  };
  for (const lp::Row& row : model.rows()) {
    if (row.bounds.upper == infinity || !std::ranges::all_of(row.terms, only_adds)) continue;
    // Twice the implied bound never binds.
    for (const auto& [k, coefficient] : row.terms)
      variables[k].upper = std::min(variables[k].upper, 2 * std::abs(row.bounds.upper) / coefficient);
  }
  const auto is_boxed = [](lp::Bounds bounds) {
    return std::isfinite(bounds.upper - bounds.lower) && bounds.lower <= bounds.upper;
  };
  if (!std::ranges::all_of(variables, is_boxed)) return std::nullopt;
  variables.insert(variables.end(), extra.begin(), extra.end());
  DenseSimplex simplex{variables};
  for (const lp::Row& row : model.rows()) simplex.add_row(row.terms, row.bounds);
  return simplex;
}

RANKWISE_INLINE Index DenseSimplex::add_row(const lp::Terms& terms, lp::Bounds bounds) {
  const Index row = rows();
  given_.resize(given_.size() + static_cast<std::size_t>(stride_));
  tableau_.resize(given_.size());
  double* const given = &given_[row * stride_];
  lp::Bounds reach{-1, 1};
  for (const auto& [k, coefficient] : terms) {
    given[k] += coefficient;
    reach.lower += tableau::least_of(coefficient, bounds_[k]);
    reach.upper -= tableau::least_of(-coefficient, bounds_[k]);
  }
  double* const entries = tableau_row(row);
  for (Index c = 0; c < columns_; ++c) entries[c] = nonbasic_[c] < columns_ ? given[nonbasic_[c]] : 0;
  for (Index i = 0; i < row; ++i) {
    if (basic_[i] < columns_ && given[basic_[i]] != 0)
      tableau::add_multiple(entries, given[basic_[i]], tableau_row(i), stride_);
  }
  basic_.push_back(columns_ + row);
  level_.push_back(tableau::dot(entries, position_.data(), stride_));
  duals_.push_back(0);
  reach_.push_back(reach);
  bounds_.push_back({std::max(bounds.lower, std::min(reach.lower, bounds.upper)),
                     std::min(bounds.upper, std::max(reach.upper, bounds.lower))});
  return row;
}

RANKWISE_INLINE void DenseSimplex::set_row_bounds(Index row, lp::Bounds bounds) {
  bounds = {std::max(bounds.lower, std::min(reach_[row].lower, bounds.upper)),
            std::min(bounds.upper, std::max(reach_[row].upper, bounds.lower))};
  if (std::exchange(bounds_[columns_ + row], bounds) == bounds) return;
  const Index column = std::ranges::find(nonbasic_, columns_ + row) - nonbasic_.begin();
  if (column == columns_) return;
  const double to = reduced_[column] < 0 ? bounds.upper : bounds.lower;
  for (Index i = 0; i < rows(); ++i) level_[i] += tableau_row(i)[column] * (to - position_[column]);
  position_[column] = to;
}

RANKWISE_INLINE void DenseSimplex::set_objective(const Vector& costs) {
  std::ranges::fill(costs_, 0);
  std::copy_n(costs.data(), costs.size(), costs_.begin());
  is_priced_ = false;
}

RANKWISE_INLINE auto DenseSimplex::solve() -> Status {
  if (const Status status = solve_from_here(); status != Status::unknown) return status;
  restart();  // Rounding builds up in the tableau.
  return solve_from_here();
}

RANKWISE_INLINE void DenseSimplex::restart() {
  tableau_ = given_;
  nonbasic_ = indices(columns_);
  // Any positive costs make this basis optimal. Unequal ones keep the first pivots from stalling.
  for (Index c = 0; c < columns_; ++c) {
    position_[c] = bounds_[c].lower;
    reduced_[c] = 1 + share(c * c % 97, 97);
  }
  for (Index i = 0; i < rows(); ++i) {
    basic_[i] = columns_ + i;
    level_[i] = tableau::dot(tableau_row(i), position_.data(), stride_);
  }
  is_priced_ = false;
}

RANKWISE_INLINE void DenseSimplex::price() {
  for (Index c = 0; c < columns_; ++c) reduced_[c] = nonbasic_[c] < columns_ ? costs_[nonbasic_[c]] : 0;
  for (Index i = 0; i < rows(); ++i) {
    if (basic_[i] < columns_ && costs_[basic_[i]] != 0)
      tableau::add_multiple(reduced_.data(), costs_[basic_[i]], tableau_row(i), stride_);
  }
  is_priced_ = true;
}

RANKWISE_INLINE void DenseSimplex::pivot(Index row, Index column, double leaving_value) {
  double* const entries = tableau_row(row);
  const double inverse = 1 / entries[column];
  const double step = (leaving_value - level_[row]) * inverse;
  for (Index i = 0; i < rows(); ++i) level_[i] += tableau_row(i)[column] * step;
  level_[row] = position_[column] + step;
  position_[column] = leaving_value;
  std::swap(basic_[row], nonbasic_[column]);
  for (Index c = 0; c < columns_; ++c) entries[c] *= -inverse;
  entries[column] = inverse;
  run_vectorised(SimdWidth::bytes32, tableau::Elimination{tableau_.data(), rows(), stride_, row, column});
  tableau::add_multiple(reduced_.data(), std::exchange(reduced_[column], 0), entries, stride_);
}

// The dual simplex method, on the costs that were last optimal.
RANKWISE_INLINE auto DenseSimplex::restore_feasibility() -> Status {
  for (Index steps = 50 + 10 * rows(); steps > 0; --steps) {
    Index row = -1;
    double worst = tolerance::tie;
    for (Index i = 0; i < rows(); ++i) {
      const double miss =
          std::max(bounds_[basic_[i]].lower - level_[i], level_[i] - bounds_[basic_[i]].upper);
      if (miss > worst) row = i;
      worst = std::max(worst, miss);
    }
    if (row < 0) return Status::optimal;
    const lp::Bounds allowed = bounds_[basic_[row]];
    const double rise = level_[row] < allowed.lower ? 1 : -1;
    const double* const entries = tableau_row(row);
    Index column = -1;
    double cost = 1;
    double rate = 0;
    for (Index c = 0; c < columns_; ++c) {
      const double help = is_at_upper(c) ? -rise * entries[c] : rise * entries[c];
      if (help < tableau::least_pivot || bounds_[nonbasic_[c]].lower == bounds_[nonbasic_[c]].upper) continue;
      // Among equal ratios, the small addend prefers the largest pivot.
      const double own = std::abs(reduced_[c]) + tolerance::noise;
      if (own * rate >= cost * help) continue;
      column = c;
      cost = own;
      rate = help;
    }
    if (column >= 0) {
      pivot(row, column, rise > 0 ? allowed.lower : allowed.upper);
      continue;
    }
    std::ranges::fill(duals_, 0);
    if (basic_[row] >= columns_) duals_[basic_[row] - columns_] = rise;
    for (Index c = 0; c < columns_; ++c) {
      if (nonbasic_[c] >= columns_) duals_[nonbasic_[c] - columns_] = -rise * entries[c];
    }
    double size = 0;
    for (const double dual : duals_) size += std::abs(dual);
    return bound_by_duals(false) > tolerance::solver_step * size ? Status::infeasible : Status::unknown;
  }
  return Status::unknown;
}

// The primal simplex method.
RANKWISE_INLINE auto DenseSimplex::improve() -> Status {
  for (Index steps = 50 + 10 * rows() + columns_; steps > 0; --steps) {
    Index column = -1;
    double steepest = tolerance::sum_noise;
    for (Index c = 0; c < columns_; ++c) {
      if (std::abs(reduced_[c]) <= steepest) continue;
      const lp::Bounds own = bounds_[nonbasic_[c]];
      if (reduced_[c] < 0 ? position_[c] == own.upper : position_[c] == own.lower) continue;
      column = c;
      steepest = std::abs(reduced_[c]);
    }
    if (column < 0) return Status::optimal;
    const double direction = reduced_[column] < 0 ? 1 : -1;
    const lp::Bounds own = bounds_[nonbasic_[column]];
    Index row = -1;
    double room = own.upper - own.lower;
    double speed = 1;
    for (Index i = 0; i < rows(); ++i) {
      const double rate = direction * tableau_row(i)[column];
      if (std::abs(rate) < tableau::least_pivot) continue;
      const lp::Bounds allowed = bounds_[basic_[i]];
      const double gap =
          std::max(rate > 0 ? allowed.upper - level_[i] : level_[i] - allowed.lower, 0.0) + tolerance::noise;
      if (gap * speed >= room * std::abs(rate)) continue;
      row = i;
      room = gap;
      speed = std::abs(rate);
    }
    if (row >= 0) {
      const lp::Bounds allowed = bounds_[basic_[row]];
      pivot(row, column, direction * tableau_row(row)[column] > 0 ? allowed.upper : allowed.lower);
      continue;
    }
    position_[column] = direction > 0 ? own.upper : own.lower;
    for (Index i = 0; i < rows(); ++i) level_[i] += tableau_row(i)[column] * direction * room;
  }
  return Status::unknown;
}

RANKWISE_INLINE auto DenseSimplex::solve_from_here() -> Status {
  if (const Status status = restore_feasibility(); status != Status::optimal) return status;
  if (!is_priced_) price();
  if (improve() != Status::optimal) return Status::unknown;

  std::ranges::fill(duals_, 0);
  for (Index c = 0; c < columns_; ++c) {
    if (nonbasic_[c] < columns_) {
      value_[nonbasic_[c]] = position_[c];
    } else {
      duals_[nonbasic_[c] - columns_] = reduced_[c];
    }
  }
  for (Index i = 0; i < rows(); ++i) {
    const Index k = basic_[i];
    if (k < columns_) value_[k] = std::min(std::max(level_[i], bounds_[k].lower), bounds_[k].upper);
  }
  for (Index i = 0; i < rows(); ++i) {
    const double activity = tableau::dot(given_row(i), value_.data(), stride_);
    const lp::Bounds allowed = bounds_[columns_ + i];
    if (!(activity >= allowed.lower - tolerance::drift && activity <= allowed.upper + tolerance::drift))
      return Status::unknown;
  }
  objective_ = tableau::dot(costs_.data(), value_.data(), stride_);
  bound_ = bound_by_duals(true);
  return objective_ - bound_ <= tolerance::simplex ? Status::optimal : Status::unknown;
}

RANKWISE_INLINE double DenseSimplex::bound_by_duals(bool with_costs) {
  for (Index c = 0; c < stride_; ++c) scratch_[c] = with_costs ? costs_[c] : 0;
  double least = 0;
  for (Index i = 0; i < rows(); ++i) {
    if (duals_[i] == 0) continue;
    tableau::add_multiple(scratch_.data(), -duals_[i], given_row(i), stride_);
    least += tableau::least_of(duals_[i], bounds_[columns_ + i]);
  }
  for (Index c = 0; c < columns_; ++c) least += tableau::least_of(scratch_[c], bounds_[c]);
  return least;
}

}  // namespace rankwise::detail
