#pragma once

#include <utility>

#include "rankwise/lp/model.hpp"

namespace rankwise {

/// terms · x against `value`: at most it in an inequality, equal to it in an equality.
struct LinearConstraint {
  lp::Terms terms;
  double value = 0;

  /// How far x is from the limit. Negative if it is past it.
  double slack(const Vector& x) const;
  bool is_lower_bound() const { return terms.count() == 1 && terms[0].coefficient < 0; }
};

/// The points that meet some linear inequalities and equalities. It may be flat, thin or a single point, and
/// rows may repeat or be redundant. Anything thinner than `rounding_tolerance` counts as flat.
///
///     Polytope weights = Polytope::simplex(3);
///     weights.add_at_least({{0, 1}, {1, -1}}, 0);  // w0 >= w1
class Polytope {
 public:
  explicit Polytope(Index coordinates);

  /// a · x <= b.
  Polytope(const Matrix& a, const Vector& b);

  /// Non-negative coordinates that add up to 1.
  static Polytope simplex(Index coordinates);

  void add_at_most(lp::Terms terms, double value);
  void add_at_least(lp::Terms terms, double value);
  void add_equal(lp::Terms terms, double value) { equalities_.push_back(scaled(std::move(terms), value, 1)); }

  /// Marks all inequalities so far as the frame, such as a model's own rows. They are never tested for
  /// redundancy.
  void keep_as_frame() { frame_ = inequalities_.count(); }
  bool is_frame(Index inequality) const { return inequality < frame_; }

  /// Whether so few of the inequalities can bind at once that programs should take them as lazy rows.
  static bool is_tall(Index rows, Index coordinates) { return rows > 100 + 6 * coordinates; }
  bool is_tall() const { return is_tall(inequalities_.count(), coordinates_); }

  bool contains(const Vector& x, double tolerance = rounding_tolerance) const;

  Index coordinates() const { return coordinates_; }
  /// Rows are kept with their largest coefficient at 1.
  const List<LinearConstraint>& inequalities() const { return inequalities_; }
  const List<LinearConstraint>& equalities() const { return equalities_; }

  /// A program with a variable for each coordinate, and the equalities alone.
  lp::Model equalities_program() const;

  /// Adds an inequality to a program: as a variable's lower bound where it is one, since those cost no row.
  void impose(const LinearConstraint& row, lp::Model& model) const;

  /// The whole polytope as a program, with no objective.
  lp::Model program() const;

 private:
  LinearConstraint scaled(lp::Terms terms, double value, double sign) const;

  Index coordinates_;
  Index frame_ = 0;
  List<LinearConstraint> inequalities_;
  List<LinearConstraint> equalities_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/polytope.ipp"
#endif
