#pragma once

// The templates of the public header of this name, which includes them at its end.

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "rankwise/detail/models/expectation.hpp"
#include "rankwise/detail/models/scalar.hpp"

namespace rankwise {

template <class Scalar>
FeatureMap<Scalar>::FeatureMap(List<Scale<Scalar>> scales, Kind kind, Labels extras)
    : scales_{std::move(scales)}, kind_{kind}, extras_{"extra variable", std::move(extras)} {
  for (const Scale<Scalar>& scale : scales_) {
    if (interacts() && scale.segments() > 1)
      detail::refuse("criteria that interact must have one segment each");
    first_.push_back(first_.back() + scale.segments());
  }
  first_extra_ = first_.back() + (interacts() ? criteria() * (criteria() - 1) / 2 : 0);
  limits::require(parameters(), kind_ == Kind::stepwise ? limits::general_parameters : limits::parameters,
                  "parameters in the model");
}

template <class Scalar>
template <class BreakpointsOf>
FeatureMap<Scalar> FeatureMap<Scalar>::over(const Table& table, const BreakpointsOf& breakpoints_of,
                                            Kind kind, Labels extras) {
  List<Scale<Scalar>> scales;
  for (Index j = 0; j < table.columns(); ++j) {
    if (table.criteria()[j].has_rule()) {
      scales.push_back(Scale<Scalar>::of_rule(table, j));
      continue;
    }
    List<double> points;
    for (const double point : breakpoints_of(j)) {
      // A narrower type cannot tell all doubles apart.
      if (points.empty() || detail::constant<Scalar>(points.back()) < detail::constant<Scalar>(point))
        points.push_back(point);
    }
    scales.emplace_back(table.criteria()[j], std::move(points));
  }
  return FeatureMap{std::move(scales), kind, std::move(extras)};
}

template <class Scalar>
inline Index FeatureMap<Scalar>::interaction(Index i, Index j) const {
  return criteria() + std::max(i, j) * (std::max(i, j) - 1) / 2 + std::min(i, j);
}

template <class Scalar>
template <class Visit>
inline void FeatureMap<Scalar>::for_each_interaction(const Visit& visit) const {
  if (!interacts()) return;
  for (Index j = 1; j < criteria(); ++j) {
    for (Index i = 0; i < j; ++i) visit(i, j, interaction(i, j));
  }
}

template <class Scalar>
template <class Values>
inline auto FeatureMap<Scalar>::operator()(const Values& values) const -> Features {
  Features features(parameters());
  write(values, features.data());
  return features;
}

template <class Scalar>
template <class Values>
inline void FeatureMap<Scalar>::write(const Values& values, Scalar* features) const {
  if (std::ssize(values) != criteria())
    detail::refuse("an alternative has ", std::ssize(values), " values for ", criteria(), " criteria");
  Scalar* next = features;
  auto scale = scales_.begin();
  for (const auto& value : values) {
    const auto cell = static_cast<Scalar>(value);
    const Index ramps = scale->segments();
    for (Index k = 0; k < ramps; ++k) *next++ = scale->ramp(k, cell);
    ++scale;
  }
  for_each_interaction(
      [&](Index i, Index j, Index both) { features[both] = std::min(features[i], features[j]); });
  for (Index k = first_extra_; k < parameters(); ++k) features[k] = detail::constant<Scalar>(0);
}

template <class Scalar>
template <class Values, class CellOf>
auto FeatureMap<Scalar>::expected(const Values& means, const CellOf& cell_of) const -> Features {
  Features features = (*this)(means);
  for (Index j = 0; j < criteria(); ++j) {
    const UncertainValue* cell = cell_of(j);
    if (cell == nullptr) continue;
    for (Index k = 0; k < scales_[j].segments(); ++k)
      features[first_[j] + k] = detail::constant<Scalar>(scales_[j].ramp(k, *cell));
  }
  for_each_interaction([&](Index i, Index j, Index both) {
    if (cell_of(j) == nullptr) std::swap(i, j);
    if (cell_of(j) == nullptr) return;
    features[both] = detail::constant<Scalar>(
        expected_lesser(i, cell_of(i), detail::plain_value(features[i]), j, *cell_of(j)));
  });
  return features;
}

template <class Scalar>
auto FeatureMap<Scalar>::part_of(const Features& features, Index criterion) const -> Features {
  Features part = Features::Zero(parameters());
  for (Index k = first_[criterion]; k < first_[criterion + 1]; ++k) part[k] = features[k];
  for_each_interaction([&](Index i, Index j, Index both) {
    if (i == criterion || j == criterion) part[both] = features[both] / detail::constant<Scalar>(2);
  });
  return part;
}

template <class Scalar>
auto FeatureMap<Scalar>::part_on(const Features& features, const List<Index>& chosen) const -> Features {
  List<bool> is_chosen(criteria(), false);
  for (const Index j : chosen) is_chosen[j] = true;
  Features part = features;
  for (Index j = 0; j < criteria(); ++j) {
    if (is_chosen[j]) continue;
    for (Index k = first_[j]; k < first_[j + 1]; ++k) part[k] = detail::constant<Scalar>(0);
  }
  for_each_interaction([&](Index i, Index j, Index both) {
    if (!is_chosen[i] || !is_chosen[j]) part[both] = detail::constant<Scalar>(0);
  });
  return part;
}

/// E[min(score on i, score on j)]. Cells are independent, except for the user's joint draws.
template <class Scalar>
double FeatureMap<Scalar>::expected_lesser(Index i, const UncertainValue* one, double mean_of_one, Index j,
                                           const UncertainValue& other) const {
  const auto score = [&](Index criterion, double value) {
    return detail::plain_value(scales_[criterion].ramp(0, Scalar{detail::constant<Scalar>(value)}));
  };
  List<Outcome> curved = scales_[j].has_curve() ? detail::outcomes_of(other) : List<Outcome>{};
  for (Outcome& outcome : curved) outcome.value = score(j, outcome.value);
  const auto lesser = [&](double fixed) {
    if (scales_[j].is_constant()) return std::min(fixed, 0.0);
    if (scales_[j].has_curve()) {
      double mean = 0;
      for (const Outcome& outcome : curved) mean += outcome.probability * std::min(fixed, outcome.value);
      return mean;
    }
    const double worst = scales_[j].breakpoints().front();
    const double length = scales_[j].breakpoints().back() - worst;
    const double excess = detail::expected_excess(other, worst + fixed * length) / std::abs(length);
    return (length > 0 ? score(j, other.mean()) : fixed) - excess;
  };
  if (one == nullptr) return lesser(mean_of_one);
  const bool joint = one->family() == UncertainValue::Family::draws && other.family() == one->family();
  double sum = 0;
  Index k = 0;
  for (const auto& [probability, value] : detail::outcomes_of(*one)) {
    sum += probability *
           (joint ? std::min(score(i, value), score(j, other.numbers()[k++])) : lesser(score(i, value)));
  }
  return sum;
}

}  // namespace rankwise
