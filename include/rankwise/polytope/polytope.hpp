#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/core/limits.hpp"
#include "rankwise/lp/model.hpp"

namespace rankwise {

/// terms · x against `value`: at most it in an inequality, equal to it in an equality.
struct LinearConstraint {
  lp::Terms terms;
  double value = 0;

  /// How far x is from the limit. Negative if it is past it.
  double slack(const Vector& x) const {
    double left = value;
    for (const auto& [j, coefficient] : terms) left -= coefficient * x[j];
    return left;
  }
  bool is_lower_bound() const { return terms.count() == 1 && terms[0].coefficient < 0; }
};

/// The points that meet some linear inequalities and equalities. It may be flat, thin or a single point, and
/// rows may repeat or be redundant. Anything thinner than `rounding_tolerance` counts as flat.
///
///     Polytope weights = Polytope::simplex(3);
///     weights.add_at_least({{0, 1}, {1, -1}}, 0);  // w0 >= w1
class Polytope {
 public:
  explicit Polytope(Index coordinates) : coordinates_{coordinates} {
    if (coordinates < 1) detail::refuse("a polytope needs at least one coordinate");
    limits::require(coordinates, limits::parameters, "coordinates");
  }

  /// a · x <= b.
  Polytope(const Matrix& a, const Vector& b) : Polytope{a.cols()} {
    if (a.rows() != b.size()) detail::refuse("a polytope has ", a.rows(), " rows but ", b.size(), " limits");
    for (Index i = 0; i < a.rows(); ++i) add_at_most(lp::terms_of(a.row(i)), b[i]);
  }

  /// Non-negative coordinates that add up to 1.
  static Polytope simplex(Index coordinates) {
    Polytope simplex{coordinates};
    for (Index j = 0; j < coordinates; ++j) simplex.add_at_least({{j, 1}}, 0);
    simplex.add_equal(lp::terms_of(Vector::Ones(coordinates)), 1);
    return simplex;
  }

  void add_at_most(lp::Terms terms, double value) {
    inequalities_.push_back(scaled(std::move(terms), value, 1));
  }
  void add_at_least(lp::Terms terms, double value) {
    inequalities_.push_back(scaled(std::move(terms), value, -1));
  }
  void add_equal(lp::Terms terms, double value) { equalities_.push_back(scaled(std::move(terms), value, 1)); }

  /// Marks all inequalities so far as the frame, such as a model's own rows. They are never tested for
  /// redundancy.
  void keep_as_frame() { frame_ = inequalities_.count(); }
  bool is_frame(Index inequality) const { return inequality < frame_; }

  /// Whether so few of the inequalities can bind at once that programs should leave them dormant.
  static bool is_tall(Index rows, Index coordinates) { return rows > 100 + 6 * coordinates; }
  bool is_tall() const { return is_tall(inequalities_.count(), coordinates_); }

  bool contains(const Vector& x, double tolerance = rounding_tolerance) const {
    return x.size() == coordinates_ &&
           std::ranges::all_of(inequalities_, [&](const auto& row) { return row.slack(x) >= -tolerance; }) &&
           std::ranges::all_of(equalities_,
                               [&](const auto& row) { return std::abs(row.slack(x)) <= tolerance; });
  }

  Index coordinates() const { return coordinates_; }
  /// Rows are kept with their largest coefficient at 1.
  const List<LinearConstraint>& inequalities() const { return inequalities_; }
  const List<LinearConstraint>& equalities() const { return equalities_; }

  /// A program with a variable for each coordinate, and the equalities alone.
  lp::Model equalities_program() const {
    lp::Model model;
    for (Index j = 0; j < coordinates_; ++j) model.add_variable(lp::unrestricted);
    for (const auto& [terms, value] : equalities_) model.add_row(terms, lp::exactly(value));
    return model;
  }

  /// Adds an inequality to a program: as a variable's lower bound where it is one, since those cost no row.
  void impose(const LinearConstraint& row, lp::Model& model) const {
    if (!row.is_lower_bound() && is_tall()) {
      model.add_dormant_row(row.terms, lp::at_most(row.value));
    } else if (!row.is_lower_bound()) {
      model.add_row(row.terms, lp::at_most(row.value));
    } else if (const Index j = row.terms[0].variable; - row.value > model.variables()[j].bounds.lower) {
      model.set_variable_bounds(j, lp::at_least(-row.value));
    }
  }

  /// The whole polytope as a program, with no objective.
  lp::Model program() const {
    lp::Model model = equalities_program();
    for (const LinearConstraint& row : inequalities_) impose(row, model);
    return model;
  }

 private:
  LinearConstraint scaled(lp::Terms terms, double value, double sign) const {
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

  Index coordinates_;
  Index frame_ = 0;
  List<LinearConstraint> inequalities_;
  List<LinearConstraint> equalities_;
};

}  // namespace rankwise
