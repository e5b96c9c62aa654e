#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/core/prior.hpp"
#include "rankwise/detail/additive/walk_space.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/models/choquet.hpp"

namespace rankwise::detail {

/// Where the coefficients of a choice model lie. They are a point x of a walk's space, whose weights add up
/// to 1, times a sharpness. So they form a cone, in which scaling one criterion is a simple move. The only
/// extra variables that it takes are those of a large Choquet model, one for each interaction.
class ChoiceSpace {
 public:
  /// A coordinate belongs to one criterion, or to the two that interact in it.
  struct Owners {
    Index first = 0;
    Index second = 0;
  };

  static constexpr double usual_sharpness = 20;

  ChoiceSpace(const CompatibleSet& set, Prior prior)
      : walk_{prior == Prior::uniform || weights_prior_is_uniform(set)
                  ? WalkSpace{{set.polytope(), set.hull()}, Lift::identity(set.problem().parameters())}
                  : weights_space(set)},
        weights_{walk_.lift.rows_on_coordinates(set.problem().weight_map())},
        extras_{set.problem().feature_map().extras().count()} {
    for (Index k = 0; k < size(); ++k) owners_.push_back(owners_of(is_extra(k) ? k - extras_ : k));
    if (is_flat()) find_normals();
    const AdditiveProblem& problem = set.problem();
    const bool factors_keep_model = problem.has_marginals() || problem.model_name() == Choquet::name;
    for (const Index side : target().hull.sides) {
      const LinearConstraint& row = target().polytope.inequalities()[side];
      const bool always_holds = (row.is_lower_bound() && row.value == 0) ||
                                (factors_keep_model && target().polytope.is_frame(side));
      if (is_flat() || !always_holds) sides_for_people_.push_back(&row);
      side_terms_ += row.terms.count();
      person_terms_ += is_flat() || !always_holds ? row.terms.count() : 0;
    }
    person_terms_ += 2 * normals_.count() * size();
  }
  ChoiceSpace(const ChoiceSpace&) = delete;
  ChoiceSpace& operator=(const ChoiceSpace&) = delete;

  const Lift& lift() const { return walk_.lift; }
  Index size() const { return weights_.cols(); }
  Index criteria() const { return weights_.rows(); }
  /// Of the cone.
  Index dimension() const { return target().hull.dimension() + 1; }
  /// Whether there are equalities, which scaling some of the coordinates would break.
  bool is_flat() const { return dimension() < size(); }
  /// Whether factors could take a person out of the set.
  bool confines_people() const { return is_flat() || !sides_for_people_.empty(); }
  const Vector& interior() const { return target().hull.interior; }
  const Owners& owners(Index coordinate) const { return owners_[coordinate]; }
  bool is_extra(Index coordinate) const { return coordinate >= size() - extras_; }
  double sharpness_of(const Vector& coefficients) const { return coefficients.head(size() - extras_).sum(); }
  /// A row for each criterion.
  const RowMatrix& weight_map() const { return weights_; }
  /// The operations in log_density(), and in confine().
  Index side_terms() const { return side_terms_; }
  Index person_terms() const { return person_terms_; }

  /// Takes from a direction all that would break an equality.
  void flatten(Vector& direction) const {
    for (const Vector& normal : normals_) direction -= normal.dot(direction) * normal;
  }

  /// Removes the rounding errors by which coefficients miss the equalities, or they would grow.
  void restore_equalities(Vector& coefficients) const {
    if (!is_flat()) return;
    const double sharpness = sharpness_of(coefficients);
    coefficients -= sharpness * interior();
    flatten(coefficients);
    coefficients += sharpness * interior();
  }

  /// The prior of the typical person: the shared one on x, and a log-normal sharpness.
  double log_density(const Vector& coefficients) const {
    constexpr double log_sharpness_deviation = 1.5;
    const double sharpness = sharpness_of(coefficients);
    if (!(sharpness > 0)) return -infinity;
    const Vector x = coefficients / sharpness;
    for (const Index side : target().hull.sides) {
      if (!(slack(target().polytope.inequalities()[side], x) > 0)) return -infinity;
    }
    const double z = std::log(sharpness / usual_sharpness) / log_sharpness_deviation;
    double sum = -z * z / 2 - static_cast<double>(dimension()) * std::log(sharpness);
    for (const auto& [terms, exponent] : target().factors) sum += exponent * std::log(product(terms, x));
    if (!target().tree) return sum;
    target().tree->for_each([&](const PriorNode& node) {
      if (node.is_leaf()) return;
      const double mass = x.segment(node.first, node.end - node.first).sum();
      sum -= static_cast<double>(node.children.count() - 1) * std::log(mass);
    });
    return sum;
  }

  /// The typical person's x, and its slack on each side that people could cross.
  struct Centre {
    Vector x;
    List<double> slacks = {};
  };

  Centre centre_of(const Vector& coefficients) const {
    Centre centre{coefficients / sharpness_of(coefficients)};
    for (const LinearConstraint* row : sides_for_people_) centre.slacks.push_back(slack(*row, centre.x));
    return centre;
  }

  /// Draws a person back along the line to the centre, until they are inside the set. Unlike leaving such
  /// people out, this needs no normalising constant.
  void confine(const Centre& centre, Vector& coefficients) const {
    constexpr double short_of_side = 0.999;  // Strict statements hold strictly.
    const double sharpness = sharpness_of(coefficients);
    coefficients = coefficients / sharpness - centre.x;
    flatten(coefficients);
    double reach = 1;
    for (Index i = 0; i < sides_for_people_.count(); ++i) {
      const double rate = product(sides_for_people_[i]->terms, coefficients);
      if (rate * reach > short_of_side * centre.slacks[i]) reach = short_of_side * centre.slacks[i] / rate;
    }
    coefficients = sharpness * (centre.x + reach * coefficients);
  }

 private:
  const Target& target() const { return walk_.target; }

  static double product(const lp::Terms& terms, const Vector& x) {
    double sum = 0;
    for (const auto& [k, coefficient] : terms) sum += coefficient * x[k];
    return sum;
  }
  static double slack(const LinearConstraint& row, const Vector& x) {
    return row.value - product(row.terms, x);
  }

  Owners owners_of(Index coordinate) const {
    List<Index> found;
    for (Index j = 0; j < criteria(); ++j) {
      if (weights_(j, coordinate) != 0) found.push_back(j);
    }
    return found.empty() ? Owners{} : Owners{found.front(), found.back()};
  }

  void find_normals() {
    const Matrix& rows = target().hull.normals;
    for (Index i = 0; i < rows.rows(); ++i) {
      Vector normal = rows.row(i);
      flatten(normal);
      flatten(normal);  // Once leaves too much of a nearly parallel row.
      normals_.emplace_back(normal / normal.norm());
    }
  }

  WalkSpace walk_;
  RowMatrix weights_;
  Index extras_;
  List<Owners> owners_;
  List<Vector> normals_;  // Orthonormal.
  List<const LinearConstraint*> sides_for_people_;
  Index side_terms_ = 0;
  Index person_terms_ = 0;
};

}  // namespace rankwise::detail
