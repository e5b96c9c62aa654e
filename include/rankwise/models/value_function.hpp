#pragma once

#include <initializer_list>
#include <utility>

#include "rankwise/core/ranking.hpp"
#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// One additive value function: a feature map and its parameters. It scores any alternative, seen or new.
///
///     const ValueFunction<float> value{Linear{}.feature_map<float>(cars), Eigen::Vector3f{0.5F, 0.3F,
///     0.2F}}; value(std::array{30.0F, 400.0F, 390.0F});
template <class Scalar = double>
class ValueFunction {
 public:
  using Parameters = typename FeatureMap<Scalar>::Features;

  ValueFunction(FeatureMap<Scalar> map, Parameters theta) : map_{std::move(map)}, theta_{std::move(theta)} {
    if (theta_.size() != map_.parameters()) {
      detail::refuse("the model has ", map_.parameters(), " parameters, not ", theta_.size());
    }
    if (!theta_.allFinite()) detail::refuse("a parameter of the value function is not finite");
  }

  /// U of one alternative, given as any sized range or Eigen vector expression in the user's units.
  template <class Values = std::initializer_list<Scalar>>
  Scalar operator()(const Values& values) const {
    Scalar total{0};
    map_.for_each_value(values, [&](Index j, Scalar value) { total += marginal(j, value); });
    return total;
  }

  /// What one criterion's value adds to U.
  Scalar marginal(Index criterion, Scalar value) const {
    const auto [segment, share] = map_.scales()[criterion].locate(value);
    const Index first = map_.first_parameter(criterion);
    return theta_.segment(first, segment).sum() + share * theta_[first + segment];
  }

  /// U split by criterion.
  template <class Values>
  Parameters contributions(const Values& values) const {
    Parameters parts(map_.criteria());
    map_.for_each_value(values, [&](Index j, Scalar value) { parts[j] = marginal(j, value); });
    return parts;
  }

  Parameters weights() const {
    Parameters all(map_.criteria());
    for (Index j = 0; j < all.size(); ++j) all[j] = map_.weight(j).dot(theta_);
    return all;
  }

  /// The contributions of each of a table's alternatives, a row each. Criteria are matched by name.
  RowMatrix contributions_in(const Table& table) const {
    List<Index> columns;
    for (const Scale<Scalar>& scale : map_.scales())
      columns.push_back(table.criterion_names().index_of(scale.criterion()));
    RowMatrix parts(table.rows(), map_.criteria());
    List<double> values(columns.count());
    for (Index a = 0; a < table.rows(); ++a) {
      for (Index j = 0; j < columns.count(); ++j) values[j] = table.values()(a, columns[j]);
      parts.row(a) = contributions(values).template cast<double>();
    }
    return parts;
  }

  Vector values_in(const Table& table) const { return contributions_in(table).rowwise().sum(); }

  /// Values that differ only by rounding tie.
  Ranking rank(const Table& table) const {
    return {table.alternatives().labels(), ranks_of(values_in(table), rounding_tolerance / 10)};
  }

  const FeatureMap<Scalar>& feature_map() const { return map_; }
  const Parameters& parameters() const { return theta_; }

 private:
  FeatureMap<Scalar> map_;
  Parameters theta_;
};

}  // namespace rankwise
