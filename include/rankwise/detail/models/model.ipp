#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/models/model.hpp"

namespace rankwise {

RANKWISE_INLINE ParameterSpace::ParameterSpace(const FeatureMap<>& map)
    : parameters_{map.parameters()}, extras_{map.extras().count()} {
  for (Index k = 0; k < parameters_ - extras_; ++k) require({{{k, 1}}});
  add_sum_and_extras();
  is_simplex_ = extras_ == 0;
}

RANKWISE_INLINE ParameterSpace::ParameterSpace(const FeatureMap<>& map, List<ParameterSum> increments,
                                               LowerBound least)
    : parameters_{map.parameters()},
      extras_{map.extras().count()},
      given_increments_{increments.count()},
      least_{std::move(least)} {
  if (increments.empty() || !least_) detail::refuse("a parameter space needs increments and a lower bound");
  for (ParameterSum& increment : increments) require({std::move(increment)});
  add_sum_and_extras();
}

RANKWISE_INLINE void ParameterSpace::add_sum_and_extras() {
  ParameterSum weights;
  for (Index k = 0; k < parameters_ - extras_; ++k) weights.push_back({k, 1});
  require({std::move(weights), Sense::equal, 1});
  for (Index k = parameters_ - extras_; k < parameters_; ++k) {
    require({{{k, 1}}, Sense::weak, 0});
    require({{{k, -1}}, Sense::weak, -1});
  }
}

RANKWISE_INLINE void ParameterSpace::require(ParameterRow row) {
  bool is_finite = std::isfinite(row.value);
  for (const auto& [k, factor] : row.terms) {
    if (k < 0 || k >= parameters_) detail::refuse("the model has no parameter ", k);
    is_finite = is_finite && std::isfinite(factor);
  }
  if (!is_finite) detail::refuse("a row of the model is not finite");
  rows_.push_back(std::move(row));
  is_simplex_ = false;
}

RANKWISE_INLINE double ParameterSpace::least(const Vector& coefficients) const {
  if (extras_ == 0) return least_ ? least_(coefficients) : coefficients.minCoeff();
  const Vector own = coefficients.head(parameters_ - extras_);
  double found = least_ ? least_(own) : own.minCoeff();
  for (Index k = own.size(); k < parameters_; ++k) found += std::min(coefficients[k], 0.0);
  return found;
}

RANKWISE_INLINE List<ParameterSum> ParameterSpace::increments(const FeatureMap<>& map) const {
  List<ParameterSum> steps;
  for (Index i = 0; i < given_increments_; ++i) steps.push_back(rows_[i].terms);
  if (given_increments_ > 0) return steps;
  for (Index j = 0; j < map.criteria(); ++j) {
    const Scale<>& scale = map.scales()[j];
    if (scale.has_curve() && !scale.is_constant()) {
      steps.push_back({{map.first_parameter(j), 1}});
      continue;
    }
    for (Index k = 1; k < scale.breakpoints().count(); ++k) {
      ParameterSum& step = steps.emplace_back();
      for (Index r = 0; r < scale.segments(); ++r) {
        const double rise = scale.ramp(r, scale.breakpoints()[k]) - scale.ramp(r, scale.breakpoints()[k - 1]);
        if (rise != 0) step.push_back({map.first_parameter(j) + r, rise});
      }
    }
  }
  return steps;
}

}  // namespace rankwise
