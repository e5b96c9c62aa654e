#pragma once

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/prior.hpp"
#include "rankwise/core/prior.hpp"
#include "rankwise/detail/additive/class_region.hpp"
#include "rankwise/detail/additive/label_likelihood.hpp"
#include "rankwise/detail/additive/walk_space.hpp"

namespace rankwise::detail {

/// The posterior of θ and the thresholds, in coordinates z that multiply both by the sharpness. There the
/// logit's margins are linear and its likelihood is log-concave, and what is taken as true is a cone. The
/// first coordinate is the sharpness itself.
class ClassPosterior {
 public:
  /// The prior of the sharpness is log-normal. At its median, a twentieth of the value scale is one logit.
  static constexpr double median_sharpness = 20;
  static constexpr double sharpness_deviation = 1.25;
  /// The slip rate is Beta(1, this).
  static constexpr double sound_labels_in_prior = 9;

  /// Doubtful statements whose margins have the same meaning.
  struct Batch {
    Index first = 0;
    Index size = 0;
    double chance = 0;  ///< That a random label meets one of them.
    /// The classes at which its range begins and ends, if it has both ends. Otherwise they are equal.
    Index lower = 0;
    Index upper = 0;
  };

  ClassPosterior(const ClassRegion& classes, const CompatibleSet& set, Prior prior)
      : classes_{classes},
        space_{prior == Prior::uniform || weights_prior_is_uniform(set)
                   ? WalkSpace{{set.polytope(), set.hull()}, Lift::identity(set.problem().parameters())}
                   : weights_space(set)} {
    lay_out_cone();
    add_factors();
    add_doubtful_statements();
  }

  Index dimension() const { return point_.cols(); }
  Index thresholds() const { return classes_.classes() - 1; }
  /// Rows on z. The cone's sides are positive. The scalars are the sharpness, the thresholds times it, and
  /// the prior's other factors.
  const RowMatrix& sides() const { return sides_; }
  const RowMatrix& scalars() const { return scalars_; }
  const RowMatrix& margins() const { return margins_; }
  /// The prior's density is the product of the scalars to these powers, times the sharpness's own.
  const Vector& exponents() const { return exponents_; }
  const List<Batch>& batches() const { return batches_; }
  const List<float>& counted() const { return counted_; }
  const Lift& lift() const { return space_.lift; }

  /// The lift's coordinates, and then the thresholds.
  Vector point_at(const Vector& z) const { return point_ * z / z[0]; }

  /// Directions that are about one standard deviation long and uncorrelated near z, as columns. They come
  /// from the labels' information and the distances to the sides.
  Matrix directions_at(const Vector& z) const {
    Matrix precision = Matrix::Zero(dimension(), dimension());
    const auto add = [&](const RowMatrix& rows, const Vector& factors) {
      const RowMatrix scaled = factors.asDiagonal() * rows;
      precision += scaled.transpose() * scaled;
    };
    add(sides_, (sides_ * z).cwiseInverse());
    Vector roots = margins_ * z;
    const Vector scalars = scalars_ * z;
    for (const Batch& batch : batches_) {
      const double width = scalars[batch.upper] - scalars[batch.lower];
      for (Index i = batch.first; i < batch.first + batch.size; ++i) {
        const double nearest =
            width > 0 ? std::min(std::abs(roots[i]), std::abs(roots[i] - width)) : roots[i];
        roots[i] = 1 / (2 * std::cosh(nearest / 2));
      }
      if (width <= 0) continue;
      const double rows = static_cast<double>(batch.size);
      add(scalars_.row(batch.upper) - scalars_.row(batch.lower),
          Vector::Constant(1, std::sqrt(rows) / (2 * std::sinh(width / 2))));
    }
    if (roots.size() > 0) add(margins_, roots);
    precision.diagonal() *= 1 + tolerance::drift;
    const Matrix round =
        Eigen::LLT<Matrix>{precision}.matrixU().solve(Matrix::Identity(dimension(), dimension()));
    return round * axes_along(Matrix{(sides_ * z).cwiseInverse().asDiagonal() * sides_} * round);
  }

  /// The nodes of the prior's tree that can grow or shrink as a whole, as ranges of coordinates. Equalities
  /// leave none.
  List<std::pair<Index, Index>> scalable_nodes() const {
    List<std::pair<Index, Index>> nodes;
    if (!space_.target.tree || point_.rows() != dimension()) return nodes;
    space_.target.tree->for_each([&](const PriorNode& node) {
      if (!node.is_leaf() && node.end - node.first < coordinates()) nodes.emplace_back(node.first, node.end);
    });
    return nodes;
  }

  /// For those nodes: a direction for each coordinate, which raises it alone and moves the thresholds with
  /// the mean value.
  Matrix coordinate_directions() const {
    if (scalable_nodes().empty()) return Matrix{dimension(), 0};
    const RowMatrix mean = lift().rows_on_coordinates(classes_.problem().features().colwise().mean());
    Matrix steps = Matrix::Identity(dimension(), coordinates());
    for (Index h = 0; h < thresholds(); ++h) steps.row(coordinates() + h) = mean;
    const Matrix square = point_;
    return Eigen::LLT<Matrix>{square.transpose() * square}.solve(square.transpose() * steps);
  }

  /// One of the lift's coordinates, times the sharpness.
  double scaled_coordinate(const Vector& z, Index k) const { return point_.row(k).dot(z); }

 private:
  Index coordinates() const { return space_.lift.coordinates(); }

  /// Orthonormal axes, each across the nearest of the sides that is left. A step along one then runs parallel
  /// to most near sides, where a step in any other direction would soon hit one.
  static Matrix axes_along(Matrix sides) {
    Matrix axes(sides.cols(), sides.cols());
    for (Index k = 0; k < axes.cols(); ++k) {
      Index nearest = 0;
      sides.rowwise().squaredNorm().maxCoeff(&nearest);
      const Vector axis = sides.row(nearest).normalized();
      const Vector across = sides * axis;
      for (Index c = 0; c < sides.cols(); ++c) sides.col(c) -= axis[c] * across;
      axes.col(k) = axis;
    }
    return axes;
  }

  /// A row on θ and the thresholds, as one on the lift's coordinates and the thresholds, with its constant
  /// last.
  Vector lifted(const PreferenceRow& row) const {
    const Index parameters = classes_.problem().parameters();
    RowMatrix dense = RowMatrix::Zero(1, classes_.variables());
    for (const auto& [k, coefficient] : row.terms) dense(0, k) += coefficient;
    Vector result(coordinates() + thresholds() + 1);
    result << lift().rows_on_coordinates(dense.leftCols(parameters)).transpose(),
        dense.rightCols(thresholds()).transpose(),
        dense.row(0).head(parameters).dot(lift().origin()) - row.value;
    return result;
  }

  /// terms · point + constant, times the sharpness.
  Vector on_z(const lp::Terms& terms, double constant) const {
    Vector row = Vector::Zero(dimension());
    for (const auto& [k, coefficient] : terms) row += coefficient * point_.row(k).transpose();
    row[0] += constant;
    return row;
  }

  static RowMatrix stacked(const List<Vector>& rows, Index columns) {
    RowMatrix all(rows.count(), columns);
    for (Index i = 0; i < rows.count(); ++i) all.row(i) = rows[i];
    return all;
  }

  void lay_out_cone() {
    const Index size = coordinates() + thresholds();
    Polytope whole{size};
    for (const auto& [terms, value] : space_.target.polytope.inequalities()) whole.add_at_most(terms, value);
    for (const auto& [terms, value] : space_.target.polytope.equalities()) whole.add_equal(terms, value);
    const auto require = [&](const Rows& rows) {
      for (const PreferenceRow& row : rows) {
        const Vector side = lifted(row);
        const double margin = row.sense == Sense::strict ? classes_.problem().options().min_margin : 0;
        whole.add_at_least(lp::terms_of(side.head(size)), margin - side[size]);
      }
    };
    require(classes_.order());
    for (const ClassExample& example : classes_.sorting().examples()) {
      if (!classes_.sorting().is_doubtful(example.statement)) require(classes_.rows_of(example));
    }
    const std::optional<AffineHull> hull = affine_hull(whole);
    if (!hull) throw SolverError{"the examples are too close to inconsistent to be sampled"};
    point_.resize(size, hull->dimension() + 1);
    point_ << hull->interior, hull->basis;
    List<Vector> sides;
    for (const Index i : hull->sides)
      sides.emplace_back(-on_z(whole.inequalities()[i].terms, -whole.inequalities()[i].value));
    sides.push_back(on_z({}, 1));
    sides_ = stacked(sides, dimension());
  }

  void add_factors() {
    List<Vector> rows{on_z({}, 1)};
    List<double> powers{static_cast<double>(1 - dimension())};
    for (Index h = 0; h < thresholds(); ++h) {
      rows.push_back(on_z({{coordinates() + h, 1}}, 0));
      powers.push_back(0);
    }
    const auto add = [&](const lp::Terms& terms, double power) {
      rows.push_back(on_z(terms, 0));
      powers.push_back(power);
      powers[0] -= power;
    };
    for (const auto& [terms, power] : space_.target.factors) add(terms, power);
    if (space_.target.tree) {
      space_.target.tree->for_each([&](const PriorNode& node) {
        if (node.is_leaf()) return;
        lp::Terms mass;
        for (Index k = node.first; k < node.end; ++k) mass.push_back({k, 1});
        add(mass, static_cast<double>(1 - node.children.count()));
      });
    }
    scalars_ = stacked(rows, dimension());
    exponents_ = Eigen::Map<const Vector>{powers.data(), powers.count()};
  }

  /// The rows of doubtful statements that are no examples. An equality pulls from both sides.
  Rows doubtful_comparisons() const {
    const SortingProblem& sorting = classes_.sorting();
    Statements compared;
    for (Index i = 0; i < sorting.statements().count(); ++i) {
      if (!sorting.is_doubtful(i)) continue;
      Statement statement = sorting.statements()[i];
      statement.may_err = false;
      std::erase_if(statement.claims,
                    [](const Claim& claim) { return std::holds_alternative<ClassAssignment>(claim); });
      if (!statement.claims.empty()) compared.add(std::move(statement));
    }
    Rows rows;
    if (compared.count() == 0) return rows;
    const AdditiveProblem comparing = classes_.problem().with(std::move(compared));
    for (const PreferenceRow& whole : comparing.rows()) {
      if (whole.statement == PreferenceRow::structural) continue;
      for (PreferenceRow& row : whole.inequalities()) rows.push_back(std::move(row));
    }
    return rows;
  }

  void add_doubtful_statements() {
    List<Vector> rows;
    const auto add_row = [&](const PreferenceRow& row) {
      rows.push_back(lifted(row));
      counted_.push_back(1);
    };
    const auto end_batch = [&](Batch batch) {
      for (; rows.count() % LabelLikelihood::padding != 0; counted_.push_back(0))
        rows.emplace_back(Vector::Zero(point_.rows() + 1));
      batch.first = batches_.empty() ? 0 : batches_.back().first + batches_.back().size;
      batch.size = rows.count() - batch.first;
      if (batch.size > 0) batches_.push_back(batch);
    };
    std::map<std::pair<Index, Index>, List<const ClassExample*>> by_classes;
    for (const ClassExample& example : classes_.sorting().examples()) {
      const bool says_nothing = example.worst == 0 && example.best == thresholds();
      if (classes_.sorting().is_doubtful(example.statement) && !says_nothing)
        by_classes[{example.worst, example.best}].push_back(&example);
    }
    for (const auto& [range, examples] : by_classes) {
      for (const ClassExample* example : examples) add_row(classes_.rows_of(*example).front());
      const auto [worst, best] = range;
      const bool has_two_ends = worst > 0 && best < thresholds();
      end_batch({.chance = share(best - worst + 1, classes_.classes()),
                 .lower = worst,
                 .upper = has_two_ends ? best + 1 : worst});
    }
    for (const PreferenceRow& row : doubtful_comparisons()) add_row(row);
    end_batch({.chance = 0.5});
    const RowMatrix on_points = stacked(rows, point_.rows() + 1);
    margins_ = on_points.leftCols(point_.rows()) * point_;
    if (on_points.rows() > 0) margins_.col(0) += on_points.rightCols(1);
  }

  const ClassRegion& classes_;
  WalkSpace space_;
  RowMatrix point_;
  RowMatrix sides_;
  RowMatrix scalars_;
  RowMatrix margins_;
  Vector exponents_;
  List<Batch> batches_;
  List<float> counted_;
};

}  // namespace rankwise::detail
