#pragma once

#include <string_view>

#include "rankwise/models/scale.hpp"

namespace rankwise {

/// The φ of an additive model U(a) = φ(a)·θ. Each ramp of each scale is a feature. In a model with
/// interactions, each pair of criteria then has one more: the lesser of their two scores. Last come the
/// model's extra variables, such as class thresholds, whose features are 0.
///
/// `Scalar` is the type that it evaluates in: a floating-point type, or one such as Eigen's AutoDiffScalar.
template <class Scalar = double>
class FeatureMap {
 public:
  /// A number for each parameter.
  using Features = Eigen::Matrix<Scalar, Eigen::Dynamic, 1>;

  /// How the features are to be read.
  enum class Kind {
    interpolated,  ///< Functions are straight between breakpoints, or follow a scale's curve.
    stepwise,      ///< Only their values at the breakpoints mean anything.
    interacting,   ///< Each scale has one segment, and θ is the Möbius transform of a 2-additive capacity.
  };

  /// From a scale for each criterion, and the names of any extra variables.
  explicit FeatureMap(List<Scale<Scalar>> scales, Kind kind = Kind::interpolated, Labels extras = {});

  /// A scale for each criterion of a table, at the ascending breakpoints that breakpoints_of(j) gives. One
  /// that has a scoring rule gets that instead.
  template <class BreakpointsOf>
  static FeatureMap over(const Table& table, const BreakpointsOf& breakpoints_of,
                         Kind kind = Kind::interpolated, Labels extras = {});

  /// One for each criterion.
  const List<Scale<Scalar>>& scales() const { return scales_; }
  /// How the features are to be read.
  Kind kind() const { return kind_; }
  /// Whether pairs of criteria have features of their own.
  bool interacts() const { return kind_ == Kind::interacting; }
  /// The number of criteria.
  Index criteria() const { return scales_.count(); }
  /// The length of φ and of θ.
  Index parameters() const { return first_extra_ + extras_.count(); }
  /// Where a criterion's parameters start in θ. With criteria() it gives where the last one's end.
  Index first_parameter(Index criterion) const { return first_[criterion]; }
  /// The parameter of the interaction between two different criteria.
  Index interaction(Index i, Index j) const;
  /// The extra variables, which are the last parameters.
  const Names& extras() const { return extras_; }
  /// The parameter of an extra variable. Throws if the name is unknown.
  Index extra(std::string_view name) const { return first_extra_ + extras_.index_of(name); }

  /// Calls visit(i, j, parameter) for each pair of interacting criteria.
  template <class Visit>
  void for_each_interaction(const Visit& visit) const;

  /// φ of one alternative, given as any sized range or Eigen vector expression in the user's units.
  template <class Values>
  Features operator()(const Values& values) const;

  /// The same, into memory with room for parameters() numbers.
  template <class Values>
  void write(const Values& values, Scalar* features) const;

  /// The expected φ of an alternative. cell_of(j) points to its uncertain value on criterion j, or is null.
  template <class Values, class CellOf>
  Features expected(const Values& means, const CellOf& cell_of) const;

  /// The coefficients on θ of a criterion's weight: its marginal value at the best end, or its Shapley value.
  Features weight(Index criterion) const { return part_of(Features::Ones(parameters()), criterion); }

  /// The part of φ that is put down to one criterion. An interaction goes half to each of its two.
  Features part_of(const Features& features, Index criterion) const;

  /// The features of some criteria on their own: as if all the others scored 0. So an interaction counts only
  /// if both its criteria are chosen.
  Features part_on(const Features& features, const List<Index>& chosen) const;

 private:
  double expected_lesser(Index i, const UncertainValue* one, double mean_of_one, Index j,
                         const UncertainValue& other) const;

  List<Scale<Scalar>> scales_;
  Kind kind_;
  Names extras_;
  List<Index> first_{0};
  Index first_extra_ = 0;
};

}  // namespace rankwise

#include "rankwise/detail/models/feature_map.tpp"
