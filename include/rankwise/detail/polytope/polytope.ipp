#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/core/limits.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/lp/model.hpp"
#include "rankwise/polytope/polytope.hpp"

namespace rankwise {

RANKWISE_INLINE double LinearConstraint::slack(const Vector& x) const {
  double left = value;
  for (const auto& [j, coefficient] : terms) left -= coefficient * x[j];
  return left;
}

RANKWISE_INLINE Polytope::Polytope(Index coordinates) : coordinates_{coordinates} {
  if (coordinates < 1) detail::refuse("a polytope needs at least one coordinate");
  limits::require(coordinates, limits::general_parameters, "coordinates");
}

RANKWISE_INLINE Polytope::Polytope(const Matrix& a, const Vector& b) : Polytope{a.cols()} {
  if (a.rows() != b.size()) detail::refuse("a polytope has ", a.rows(), " rows but ", b.size(), " limits");
  for (Index i = 0; i < a.rows(); ++i) add_at_most(lp::terms_of(a.row(i)), b[i]);
}

RANKWISE_INLINE Polytope Polytope::simplex(Index coordinates) {
  Polytope simplex{coordinates};
  for (Index j = 0; j < coordinates; ++j) simplex.add_at_least({{j, 1}}, 0);
  simplex.add_equal(lp::terms_of(Vector::Ones(coordinates)), 1);
  return simplex;
}

RANKWISE_INLINE void Polytope::add_at_most(lp::Terms terms, double value) {
  inequalities_.push_back(scaled(std::move(terms), value, 1));
}

RANKWISE_INLINE void Polytope::add_at_least(lp::Terms terms, double value) {
  inequalities_.push_back(scaled(std::move(terms), value, -1));
}

RANKWISE_INLINE bool Polytope::contains(const Vector& x, double tolerance) const {
  return x.size() == coordinates_ &&
         std::ranges::all_of(inequalities_, [&](const auto& row) { return row.slack(x) >= -tolerance; }) &&
         std::ranges::all_of(equalities_,
                             [&](const auto& row) { return std::abs(row.slack(x)) <= tolerance; });
}

RANKWISE_INLINE lp::Model Polytope::equalities_program() const {
  lp::Model model;
  for (Index j = 0; j < coordinates_; ++j) model.add_variable(lp::unrestricted);
  for (const auto& [terms, value] : equalities_) model.add_row(terms, lp::exactly(value));
  return model;
}

RANKWISE_INLINE void Polytope::impose(const LinearConstraint& row, lp::Model& model) const {
  if (!row.is_lower_bound() && is_tall()) {
    model.add_lazy_row(row.terms, lp::at_most(row.value));
  } else if (!row.is_lower_bound()) {
    model.add_row(row.terms, lp::at_most(row.value));
  } else if (const Index j = row.terms[0].variable; - row.value > model.variables()[j].bounds.lower) {
    model.set_variable_bounds(j, lp::at_least(-row.value));
  }
}

RANKWISE_INLINE lp::Model Polytope::program() const {
  lp::Model model = equalities_program();
  for (const LinearConstraint& row : inequalities_) impose(row, model);
  return model;
}

RANKWISE_INLINE LinearConstraint Polytope::scaled(lp::Terms terms, double value, double sign) const {
  const Index row = inequalities_.count() + equalities_.count() + 1;
  for (const auto& [j, coefficient] : terms) {
    if (j < 0 || j >= coordinates_) detail::refuse("row ", row, " of a polytope names the coordinate ", j);
    if (!std::isfinite(coefficient)) detail::refuse("row ", row, " of a polytope is not finite");
  }
  const double largest = lp::largest_coefficient(terms);
  const double divisor = sign * (largest > 0 ? largest : 1);
  for (lp::Term& term : terms) term.coefficient /= divisor;
  if (!std::isfinite(value / divisor)) detail::refuse("row ", row, " of a polytope is not finite");
  return {std::move(terms), value / divisor};
}

}  // namespace rankwise
