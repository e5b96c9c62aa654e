#pragma once

// The templates of the public header of this name, which includes them at its end.

#include <cmath>
#include <string_view>
#include <utility>

#include "rankwise/detail/models/scalar.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise {

template <class Scalar>
ValueFunction<Scalar>::ValueFunction(FeatureMap<Scalar> map, Parameters theta)
    : map_{std::move(map)}, theta_{std::move(theta)} {
  if (theta_.size() != map_.parameters())
    detail::refuse("the model has ", map_.parameters(), " parameters, not ", theta_.size());
  for (Index k = 0; k < theta_.size(); ++k) {
    if (!std::isfinite(detail::plain_value(theta_[k])))
      detail::refuse("a parameter of the value function is not finite");
  }
}

template <class Scalar>
Scalar ValueFunction<Scalar>::marginal(Index criterion, const Scalar& value) const {
  const Scale<Scalar>& scale = map_.scales()[criterion];
  if constexpr (std::is_floating_point_v<Scalar>) {
    if (scale.is_long_staircase()) {
      const Index first = map_.first_parameter(criterion);
      const Index step = scale.step_at(value);
      return theta_.segment(first, step).sum() + scale.ramp(step, value) * theta_[first + step];
    }
  }
  Scalar total{detail::constant<Scalar>(0)};
  for (Index k = 0; k < scale.segments(); ++k)
    total += Scalar{scale.ramp(k, value) * theta_[map_.first_parameter(criterion) + k]};
  return total;
}

template <class Scalar>
Scalar ValueFunction<Scalar>::marginal(std::string_view criterion, const Scalar& value) const {
  return marginal(Names{"criterion", criteria()}.index_of(criterion), value);
}

template <class Scalar>
RowMatrix ValueFunction<Scalar>::contributions_in(const Table& table) const {
  List<Index> columns;
  for (const Scale<Scalar>& scale : map_.scales()) {
    columns.push_back(table.criterion_names().index_of(scale.criterion().name));
    if (table.criteria()[columns.back()].scale.levels != scale.criterion().scale.levels) {
      detail::refuse("criterion ", detail::quote(scale.criterion().name),
                     " has other levels than the function was made for");
    }
  }
  RowMatrix parts(table.rows(), map_.criteria());
  if (!map_.interacts()) {
    for (Index j = 0; j < columns.count(); ++j) parts.col(j) = marginals_in(table, j, columns[j]);
    return parts;
  }
  List<double> values(columns.count());
  for (Index a = 0; a < table.rows(); ++a) {
    for (Index j = 0; j < columns.count(); ++j) values[j] = table.values()(a, columns[j]);
    const Parameters row =
        split(map_.expected(values, [&](Index j) { return table.uncertain(a, columns[j]); }));
    for (Index j = 0; j < columns.count(); ++j) parts(a, j) = detail::plain_value(row[j]);
  }
  return parts;
}

/// What one criterion adds for each row, from one of the table's columns.
template <class Scalar>
Vector ValueFunction<Scalar>::marginals_in(const Table& table, Index criterion, Index column) const {
  const Scale<Scalar>& scale = map_.scales()[criterion];
  const auto rise = [&](Index k) { return detail::plain_value(theta_[map_.first_parameter(criterion) + k]); };
  List<double> below{0};
  for (Index k = 0; k < scale.segments(); ++k) below.push_back(below.back() + rise(k));
  Vector added = Vector::Zero(table.rows());
  for (Index a = 0; a < table.rows(); ++a) {
    const auto value = static_cast<Scalar>(table.values()(a, column));
    if (const UncertainValue* cell = table.uncertain(a, column)) {
      for (Index k = 0; k < scale.segments(); ++k) added[a] += scale.ramp(k, *cell) * rise(k);
    } else if (scale.is_long_staircase()) {
      const Index k = scale.step_at(value);
      added[a] = below[k] + detail::plain_value(scale.ramp(k, value)) * rise(k);
    } else {
      added[a] = detail::plain_value(marginal(criterion, value));
    }
  }
  return added;
}

template <class Scalar>
Ranking ValueFunction<Scalar>::ranking_by(const Table& table, const Vector& values) {
  return {table.alternatives().labels(), ranks_of(values, detail::tolerance::equal_values)};
}

template <class Scalar>
Labels ValueFunction<Scalar>::criteria() const {
  Labels names;
  for (const Scale<Scalar>& scale : map_.scales()) names.push_back(scale.criterion().name);
  return names;
}

/// FeatureMap::part_of(features, j) · θ for every j, in one pass.
template <class Scalar>
auto ValueFunction<Scalar>::split(const Parameters& features) const -> Parameters {
  Parameters parts = Parameters::Zero(map_.criteria());
  for (Index j = 0; j < parts.size(); ++j) {
    for (Index k = map_.first_parameter(j); k < map_.first_parameter(j + 1); ++k)
      parts[j] += Scalar{features[k] * theta_[k]};
  }
  map_.for_each_interaction([&](Index i, Index j, Index both) {
    const Scalar half{features[both] * theta_[both] / detail::constant<Scalar>(2)};
    parts[i] += half;
    parts[j] += half;
  });
  return parts;
}

}  // namespace rankwise
