#pragma once

#include <initializer_list>
#include <utility>

#include "rankwise/core/ranking.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// One additive value function: a feature map and its parameters. It scores any alternative, seen or new.
///
///     const Eigen::Vector3f weights{0.5F, 0.3F, 0.2F};
///     const ValueFunction<float> value{Linear{}.feature_map<float>(cars), weights};
///     value(std::array{30.0F, 400.0F, 390.0F});
template <class Scalar = double>
class ValueFunction {
 public:
  /// A column of numbers.
  using Parameters = typename FeatureMap<Scalar>::Features;

  /// Throws unless `theta` has a finite number for each feature.
  ValueFunction(FeatureMap<Scalar> map, Parameters theta) : map_{std::move(map)}, theta_{std::move(theta)} {
    if (theta_.size() != map_.parameters()) {
      detail::refuse("the model has ", map_.parameters(), " parameters, not ", theta_.size());
    }
    if (!theta_.allFinite()) detail::refuse("a parameter of the value function is not finite");
  }

  /// U of one alternative, given as any sized range or Eigen vector expression in the user's units.
  template <class Values = std::initializer_list<Scalar>>
  Scalar operator()(const Values& values) const {
    return map_(values).dot(theta_);
  }

  /// What one criterion's value adds to U, interactions aside.
  Scalar marginal(Index criterion, Scalar value) const {
    const Scale<Scalar>& scale = map_.scales()[criterion];
    Scalar total{0};
    for (Index k = 0; k < scale.segments(); ++k)
      total += scale.ramp(k, value) * theta_[map_.first_parameter(criterion) + k];
    return total;
  }

  /// U split by criterion.
  template <class Values>
  Parameters contributions(const Values& values) const {
    return split(map_(values));
  }

  /// Each criterion's marginal value at its best end, or its Shapley value.
  Parameters weights() const { return split(Parameters::Ones(theta_.size())); }

  /// The expected contributions of each of a table's alternatives, a row each. Criteria are matched by name.
  RowMatrix contributions_in(const Table& table) const {
    List<Index> columns;
    for (const Scale<Scalar>& scale : map_.scales()) {
      columns.push_back(table.criterion_names().index_of(scale.criterion().name));
      if (table.criteria()[columns.back()].scale.levels != scale.criterion().scale.levels) {
        detail::refuse("criterion ", detail::quote(scale.criterion().name),
                       " has other levels than the function was made for");
      }
    }
    RowMatrix parts(table.rows(), map_.criteria());
    List<double> values(columns.count());
    for (Index a = 0; a < table.rows(); ++a) {
      for (Index j = 0; j < columns.count(); ++j) values[j] = table.values()(a, columns[j]);
      parts.row(a) = split(map_.expected(values, [&](Index j) {
                       return table.uncertain(a, columns[j]);
                     })).template cast<double>();
    }
    return parts;
  }

  /// The expected U of each of a table's alternatives.
  Vector values_in(const Table& table) const { return contributions_in(table).rowwise().sum(); }

  /// Ranks a table's alternatives by their expected U.
  Ranking rank(const Table& table) const { return ranking_by(table, values_in(table)); }

  /// Values that differ only by rounding tie.
  static Ranking ranking_by(const Table& table, const Vector& values) {
    return {table.alternatives().labels(), ranks_of(values, rounding_tolerance / 10)};
  }

  /// Their names, in the order in which it takes an alternative's values.
  Labels criteria() const {
    Labels names;
    for (const Scale<Scalar>& scale : map_.scales()) names.push_back(scale.criterion().name);
    return names;
  }

  /// φ.
  const FeatureMap<Scalar>& feature_map() const { return map_; }
  /// θ.
  const Parameters& parameters() const { return theta_; }

 private:
  /// FeatureMap::part_of(features, j) · θ for every j, in one pass.
  Parameters split(const Parameters& features) const {
    Parameters parts = Parameters::Zero(map_.criteria());
    for (Index j = 0; j < parts.size(); ++j) {
      for (Index k = map_.first_parameter(j); k < map_.first_parameter(j + 1); ++k)
        parts[j] += features[k] * theta_[k];
    }
    map_.for_each_interaction([&](Index i, Index j, Index both) {
      for (const Index either : {i, j}) parts[either] += features[both] * theta_[both] / 2;
    });
    return parts;
  }

  FeatureMap<Scalar> map_;
  Parameters theta_;
};

/// One value function, and what it says of a table.
struct Valuation {
  ValueFunction<> function;  ///< It scores other alternatives too.
  Vector weights;            ///< One for each criterion.
  RowMatrix contributions;   ///< [alternative][criterion]. Each row adds up to the alternative's value.
  Vector values;             ///< One for each alternative.
  Ranking ranking;           ///< By those values.

  /// Applies a function to a table.
  Valuation(ValueFunction<> chosen, const Table& table);
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/value_function.ipp"
#endif
