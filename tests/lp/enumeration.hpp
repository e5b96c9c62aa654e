#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "rankwise/core/random.hpp"
#include "rankwise/lp/model.hpp"

// The optimum of a tiny program with finite bounds on every variable, by trying each candidate point.
namespace rankwise::test::enumeration {

using Point = List<long double>;

inline long double dot(const lp::Terms& terms, const Point& point) {
  long double sum = 0;
  for (const auto& [variable, coefficient] : terms) sum += coefficient * point[variable];
  return sum;
}

/// Where the planes meet, each given as its coefficients and then its constant. Gauss-Jordan elimination.
inline std::optional<Point> intersection(List<Point> planes) {
  const Index n = planes.count();
  for (Index j = 0; j < n; ++j) {
    std::iter_swap(planes.begin() + j,
                   std::max_element(planes.begin() + j, planes.end(),
                                    [&](auto& a, auto& b) { return std::abs(a[j]) < std::abs(b[j]); }));
    if (planes[j][j] == 0) return {};
    for (Index i = 0; i < n; ++i) {
      const long double factor = i == j ? 0 : planes[i][j] / planes[j][j];
      for (Index k = j; k <= n; ++k) planes[i][k] -= factor * planes[j][k];
    }
  }
  Point point(n);
  for (Index j = 0; j < n; ++j) point[j] = planes[j][n] / planes[j][j];
  return point;
}

/// Each term may be off by `slack` of its own size, and each row by `floor` of its largest coefficient.
inline bool is_feasible(const lp::Model& model, const Point& point, long double slack, long double floor) {
  const auto holds = [&](const lp::Terms& terms, lp::Bounds bounds) {
    long double allowed = floor * lp::largest_coefficient(terms);
    for (const auto& [j, coefficient] : terms) allowed += slack * std::abs(coefficient * point[j]);
    const long double value = dot(terms, point);
    return value >= bounds.lower - allowed && value <= bounds.upper + allowed;
  };
  for (Index j = 0; j < point.count(); ++j) {
    const lp::Variable& variable = model.variables()[j];
    if (!holds({{j, 1}}, variable.bounds)) return false;
    if (variable.kind == lp::Kind::integer && std::abs(point[j] - std::round(point[j])) > floor) return false;
  }
  return std::ranges::all_of(model.rows(), [&](const lp::Row& row) { return holds(row.terms, row.bounds); });
}

/// Tries every meeting point of bounds, rows and integer levels. Nothing if none is feasible to `floor`.
inline std::optional<long double> optimum(const lp::Model& model, long double floor) {
  const Index n = model.variables().count();
  List<Point> planes;
  const auto add = [&](const lp::Terms& terms, double constant) {
    if (!std::isfinite(constant)) return;
    planes.emplace_back(n + 1);
    for (const auto& [j, coefficient] : terms) planes.back()[j] = coefficient;
    planes.back()[n] = constant;
  };
  for (Index j = 0; j < n; ++j) {
    const auto [lower, upper] = model.variables()[j].bounds;
    const bool integer = model.variables()[j].kind == lp::Kind::integer;
    for (int step = 1; integer && lower + step < upper; ++step) add({{j, 1}}, lower + step);
    for (const double side : {lower, upper}) add({{j, 1}}, side);
  }
  for (const lp::Row& row : model.rows()) {
    for (const double side : {row.bounds.lower, row.bounds.upper}) add(row.terms, side);
  }
  std::optional<long double> best;
  List<int> chosen(planes.count());
  std::fill(chosen.end() - n, chosen.end(), 1);
  do {
    List<Point> some;
    for (Index i = 0; i < planes.count(); ++i) {
      if (chosen[i] != 0) some.push_back(planes[i]);
    }
    const std::optional<Point> point = intersection(some);
    if (!point || !is_feasible(model, *point, 1e-18L, floor)) continue;
    const long double value = dot(model.objective(), *point);
    if (!best || (model.goal() == lp::Goal::maximize ? value > *best : value < *best)) best = value;
  } while (std::next_permutation(chosen.begin(), chosen.end()));
  return best;
}

/// Up to three variables and four rows. Small whole numbers, some times a power of ten up to `exponent`.
inline lp::Model random_model(RandomStream& random, bool integers, Index exponent) {
  const auto number = [&] {
    const Index power = random.below(3) == 0 ? random.below(2 * exponent + 1) - exponent : 0;
    return static_cast<double>(random.below(9) - 4) * std::pow(10.0, power);
  };
  const auto terms = [&](Index n) {
    lp::Terms all;
    for (Index j = 0; j < n; ++j) all.push_back({j, number()});
    return all;
  };
  lp::Model model;
  const Index n = 1 + random.below(3);
  for (Index j = 0; j < n; ++j) {
    if (integers && random.below(3) > 0) {
      model.add_variable({-1.5, static_cast<double>(random.below(3))}, {}, lp::Kind::integer);
    } else {
      model.add_variable({-std::abs(number()), std::abs(number())});
    }
  }
  for (Index rows = random.below(5); rows > 0; --rows) {
    const double side = number();
    const List<lp::Bounds> kinds{lp::at_most(side),
                                 lp::at_least(side),
                                 lp::at_most(std::abs(side)),
                                 lp::exactly(side),
                                 {side, side + 3}};
    const lp::Bounds bounds = kinds[random.below(kinds.count())];
    model.add_row(terms(n), bounds);
  }
  const lp::Goal goal = random.below(2) == 0 ? lp::Goal::minimize : lp::Goal::maximize;
  model.set_objective(goal, terms(n));
  return model;
}

}  // namespace rankwise::test::enumeration
