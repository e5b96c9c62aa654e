#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/detail/tolerances.hpp"
#include "rankwise/lp/result.hpp"

// Checks of a back end's answers against the model as it was stated, before any scaling.
namespace rankwise::detail::solving {

/// A sum that knows how much of it may be rounding error.
struct RoundedSum {
  double value = 0;
  double noise = 0;

  void add(double part) {
    value += part;
    noise += tolerance::sum_noise * std::abs(part);
  }
};

/// By weak duality, whatever the multipliers of the rows: the most that `sign` times the objective can be.
/// On an open side a variable is taken to reach 1, or its own size, beyond `values`.
inline RoundedSum dual_bound(const lp::Model& model, const lp::Terms& objective, const Vector& multipliers,
                             double sign, const Vector& values) {
  RoundedSum bound;
  List<RoundedSum> costs(values.size());
  for (const auto& [variable, cost] : objective) costs[variable].add(sign * cost);
  for (Index i = 0; i < multipliers.size(); ++i) {
    const lp::Row& row = model.rows()[i];
    const double multiplier = sign * multipliers[i];
    const double side = multiplier > 0 ? row.bounds.upper : row.bounds.lower;
    if (multiplier == 0 || std::isinf(side)) continue;
    bound.add(multiplier * side);
    for (const auto& [variable, coefficient] : row.terms) costs[variable].add(-multiplier * coefficient);
  }
  for (Index j = 0; j < values.size(); ++j) {
    const auto [cost, noise] = costs[j];
    const lp::Bounds bounds = model.variables()[j].bounds;
    double side = cost > 0 ? bounds.upper : bounds.lower;
    if (std::isinf(side)) side = values[j] + std::copysign(std::max(1.0, std::abs(values[j])), cost);
    bound.add(cost * (std::abs(cost) <= noise ? values[j] : side));
  }
  return bound;
}

/// Whether the values keep every bound and row, and the duals leave no room for a better objective.
inline bool proves_optimum(const lp::Model& model, const lp::Solution& solution) {
  const Vector& values = solution.values;
  for (Index j = 0; j < values.size(); ++j) {
    const lp::Activity at{values[j], std::max(std::abs(values[j]), 1.0)};
    if (!at.within(model.variables()[j].bounds, tolerance::feasibility)) return false;
  }
  for (const lp::Row& row : model.rows()) {
    if (row.bounds == lp::unrestricted) continue;
    if (!lp::evaluate(row.terms, values).within(row.bounds, tolerance::feasibility)) return false;
  }
  const double sign = model.goal() == lp::Goal::maximize ? 1 : -1;
  const lp::Activity objective = lp::evaluate(model.objective(), values);
  const RoundedSum bound = dual_bound(model, model.objective(), solution.duals, sign, values);
  const double allowed = tolerance::optimality * objective.size + bound.noise;
  return allowed < infinity && bound.value - sign * objective.value <= allowed;
}

/// Whether the multipliers, or their negatives, combine the rows into a contradiction (Farkas's lemma).
inline bool proves_infeasible(const lp::Model& model, const Vector& multipliers, const Vector& values) {
  const auto contradicts = [&](double sign) {
    const RoundedSum bound = dual_bound(model, {}, multipliers, sign, values);
    return bound.value < -bound.noise;
  };
  return contradicts(1) || contradicts(-1);
}

/// Whether branch and bound can be believed. It leaves no certificate and solves its nodes loosely, so it
/// goes wrong on huge bounds, and on coefficients that are tiny in their row without being negligible.
inline bool is_well_scaled(const lp::Model& model) {
  constexpr double huge_bound = 1e7;
  constexpr double tiny_share = 1e-6;
  for (const lp::Variable& variable : model.variables()) {
    for (const double side : {variable.bounds.lower, variable.bounds.upper}) {
      if (std::isfinite(side) && std::abs(side) > huge_bound) return false;
    }
  }
  for (const lp::Row& row : model.rows()) {
    if (row.bounds == lp::unrestricted) continue;
    const double largest = lp::largest_coefficient(row.terms);
    for (const auto& [variable, coefficient] : row.terms) {
      const double size = std::abs(coefficient);
      const lp::Bounds bounds = model.variables()[variable].bounds;
      const double reach = std::max(std::abs(bounds.lower), std::abs(bounds.upper));
      const double effect = size * (reach < infinity ? reach : 1);
      if (size < tiny_share * largest && effect > tolerance::tie * largest) return false;
    }
  }
  return true;
}

/// Whether the rows hold without the allowance that an integer's coefficient earns them: a big M whose binary
/// is 0 must not excuse a violation.
inline bool holds_with_exact_integers(const lp::Model& model, const Vector& values) {
  return std::ranges::all_of(model.rows(), [&](lp::Row row) {
    std::erase_if(row.terms, [&](const lp::Term& term) {
      return values[term.variable] == 0 && model.variables()[term.variable].kind == lp::Kind::integer;
    });
    return lp::evaluate(row.terms, values).within(row.bounds, tolerance::feasibility);
  });
}

}  // namespace rankwise::detail::solving
