#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/lp/result.hpp"

// Checks of a solver's answers against the model as it was stated, before any scaling.
namespace rankwise::lp {

/// How far a solution may miss a row or bound, and the optimum, relative to the size of each.
inline constexpr double tolerance = 2 * rounding_tolerance;

/// A sum that knows how much of it may be rounding error.
struct RoundedSum {
  double value = 0;
  double noise = 0;

  void add(double part) {
    value += part;
    noise += 1e-13 * std::abs(part);
  }
};

/// By weak duality, whatever the multipliers of the rows: the most that `sign` times the objective can be.
/// On an open side a variable is taken to reach 1, or its own size, beyond `values`.
inline RoundedSum dual_bound(const Model& model, const Terms& objective, const Vector& multipliers,
                             double sign, const Vector& values) {
  RoundedSum bound;
  List<RoundedSum> costs(values.size());
  for (const auto& [variable, cost] : objective) costs[variable].add(sign * cost);
  for (Index i = 0; i < multipliers.size(); ++i) {
    const Row& row = model.rows()[i];
    const double multiplier = sign * multipliers[i];
    const double side = multiplier > 0 ? row.bounds.upper : row.bounds.lower;
    if (multiplier == 0 || std::isinf(side)) continue;
    bound.add(multiplier * side);
    for (const auto& [variable, coefficient] : row.terms) costs[variable].add(-multiplier * coefficient);
  }
  for (Index j = 0; j < values.size(); ++j) {
    const auto [cost, noise] = costs[j];
    const Bounds bounds = model.variables()[j].bounds;
    double side = cost > 0 ? bounds.upper : bounds.lower;
    if (std::isinf(side)) side = values[j] + std::copysign(std::max(1.0, std::abs(values[j])), cost);
    bound.add(cost * (std::abs(cost) <= noise ? values[j] : side));
  }
  return bound;
}

/// Whether the values keep every bound and row, and the duals leave no room for a better objective.
inline bool proves_optimum(const Model& model, const Solution& solution) {
  const Vector& values = solution.values;
  for (Index j = 0; j < values.size(); ++j) {
    const Activity at{values[j], std::max(std::abs(values[j]), 1.0)};
    if (!at.within(model.variables()[j].bounds, tolerance)) return false;
  }
  for (const Row& row : model.rows()) {
    if (row.bounds != unrestricted && !evaluate(row.terms, values).within(row.bounds, tolerance))
      return false;
  }
  const double sign = model.goal() == Goal::maximize ? 1 : -1;
  const Activity objective = evaluate(model.objective(), values);
  const RoundedSum bound = dual_bound(model, model.objective(), solution.duals, sign, values);
  const double allowed = 5 * tolerance * objective.size + bound.noise;
  return allowed < infinity && bound.value - sign * objective.value <= allowed;
}

/// Whether the multipliers, or their negatives, combine the rows into a contradiction (Farkas's lemma).
inline bool proves_infeasible(const Model& model, const Vector& multipliers, const Vector& values) {
  const auto contradicts = [&](double sign) {
    const RoundedSum bound = dual_bound(model, {}, multipliers, sign, values);
    return bound.value < -bound.noise;
  };
  return contradicts(1) || contradicts(-1);
}

/// Whether branch and bound can be believed. It leaves no certificate and solves its nodes to 1e-7, so it
/// goes wrong on huge bounds, and on coefficients that are faint in their row without being negligible.
inline bool is_well_scaled(const Model& model) {
  const auto reach = [&](Index j) {
    const Bounds bounds = model.variables()[j].bounds;
    return std::max(std::abs(bounds.lower), std::abs(bounds.upper));
  };
  for (Index j = 0; j < model.variables().count(); ++j) {
    const Bounds bounds = model.variables()[j].bounds;
    for (const double side : {bounds.lower, bounds.upper}) {
      if (std::isfinite(side) && std::abs(side) > 1e7) return false;
    }
  }
  return std::ranges::all_of(model.rows(), [&](const Row& row) {
    const double largest = largest_coefficient(row.terms);
    return row.bounds == unrestricted || std::ranges::none_of(row.terms, [&](const Term& term) {
             const double size = std::abs(term.coefficient);
             const double effect = size * (reach(term.variable) < infinity ? reach(term.variable) : 1);
             return size < 1e-6 * largest && effect > 1e-12 * largest;
           });
  });
}

/// Whether the rows hold without the allowance that an integer's coefficient earns them: a big M whose binary
/// is 0 must not excuse a violation.
inline bool holds_with_exact_integers(const Model& model, const Vector& values) {
  return std::ranges::all_of(model.rows(), [&](Row row) {
    std::erase_if(row.terms, [&](const Term& term) {
      return values[term.variable] == 0 && model.variables()[term.variable].kind == Kind::integer;
    });
    return evaluate(row.terms, values).within(row.bounds, tolerance);
  });
}

/// Records a point that lazy rows cut off. True if it is the last one again: the solver cannot see those
/// rows.
inline bool is_stuck(Vector& last, Vector point) {
  const bool same = last.size() > 0 && last == point;
  last = std::move(point);
  return same;
}

}  // namespace rankwise::lp
