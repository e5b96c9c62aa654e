#pragma once

#include <initializer_list>
#include <string_view>

#include "rankwise/core/ranking.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// One additive value function: a feature map and its parameters. It scores any alternative, seen or new.
///
///     const Eigen::Vector3f weights{0.5F, 0.3F, 0.2F};
///     const ValueFunction<float> value{Linear{}.feature_map<float>(cars), weights};
///     value(std::array{30.0F, 400.0F, 390.0F});
///
/// With Eigen's AutoDiffScalar it gives derivatives, by the alternative's values or by the parameters.
template <class Scalar = double>
class ValueFunction {
 public:
  /// A column of numbers.
  using Parameters = typename FeatureMap<Scalar>::Features;

  /// Throws unless `theta` has a finite number for each feature.
  ValueFunction(FeatureMap<Scalar> map, Parameters theta);

  /// U of one alternative, given as any sized range or Eigen vector expression in the user's units.
  template <class Values = std::initializer_list<Scalar>>
  Scalar operator()(const Values& values) const {
    return map_(values).dot(theta_);
  }

  /// What one criterion's value adds to U, interactions aside.
  Scalar marginal(Index criterion, const Scalar& value) const;
  /// The same by name. Throws if that is unknown.
  Scalar marginal(std::string_view criterion, const Scalar& value) const;

  /// U split by criterion.
  template <class Values>
  Parameters contributions(const Values& values) const {
    return split(map_(values));
  }

  /// Each criterion's marginal value at its best end, or its Shapley value.
  Parameters weights() const { return split(Parameters::Ones(theta_.size())); }

  /// The expected contributions of each of a table's alternatives, a row each. Criteria are matched by name.
  RowMatrix contributions_in(const Table& table) const;

  /// The expected U of each of a table's alternatives.
  Vector values_in(const Table& table) const { return contributions_in(table).rowwise().sum(); }

  /// Ranks a table's alternatives by their expected U.
  Ranking rank(const Table& table) const { return ranking_by(table, values_in(table)); }

  /// Values that differ only by rounding tie.
  static Ranking ranking_by(const Table& table, const Vector& values);

  /// Their names, in the order in which it takes an alternative's values.
  Labels criteria() const;

  /// φ.
  const FeatureMap<Scalar>& feature_map() const { return map_; }
  /// θ.
  const Parameters& parameters() const { return theta_; }

 private:
  Parameters split(const Parameters& features) const;
  Vector marginals_in(const Table& table, Index criterion, Index column) const;

  FeatureMap<Scalar> map_;
  Parameters theta_;
};

/// One value function, and what it says of a table.
struct [[nodiscard]] Valuation {
  ValueFunction<> function;  ///< It scores other alternatives too.
  Vector weights;            ///< One for each criterion.
  RowMatrix contributions;   ///< [alternative][criterion]. Each row adds up to the alternative's value.
  Vector values;             ///< One for each alternative.
  Ranking ranking;           ///< By those values.

  /// Applies a function to a table.
  Valuation(ValueFunction<> chosen, const Table& table);

  /// An entry of `weights` by name. These three throw if a name is unknown.
  double weight_of(std::string_view criterion) const;
  /// An entry of `contributions` by name.
  double contribution_of(std::string_view alternative, std::string_view criterion) const;
  /// An entry of `values` by name.
  double value_of(std::string_view alternative) const;
};

}  // namespace rankwise

#include "rankwise/detail/models/value_function.tpp"
#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/value_function.ipp"
#endif
