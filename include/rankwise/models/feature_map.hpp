#pragma once

#include <iterator>
#include <utility>

#include "rankwise/models/scale.hpp"

namespace rankwise {

/// The φ of an additive model U(a) = φ(a)·θ. There is a feature for each segment of each scale, so θ holds
/// what each segment adds to the value.
template <class Scalar = double>
class FeatureMap {
 public:
  using Features = Eigen::Matrix<Scalar, Eigen::Dynamic, 1>;

  explicit FeatureMap(List<Scale<Scalar>> scales) : scales_{std::move(scales)} {
    for (const Scale<Scalar>& scale : scales_) first_.push_back(first_.back() + scale.segments());
    limits::require(parameters(), limits::parameters, "parameters in the model");
  }

  /// A scale for each criterion of a table, at the ascending breakpoints that breakpoints_of(j) gives.
  template <class BreakpointsOf>
  static FeatureMap over(const Table& table, const BreakpointsOf& breakpoints_of) {
    List<Scale<Scalar>> scales;
    for (Index j = 0; j < table.columns(); ++j) {
      List<Scalar> points;
      for (const double point : breakpoints_of(j)) {
        if (points.empty() || points.back() < static_cast<Scalar>(point))
          points.push_back(static_cast<Scalar>(point));
      }
      scales.emplace_back(table.criteria()[j].name, table.criteria()[j].direction, std::move(points));
    }
    return FeatureMap{std::move(scales)};
  }

  const List<Scale<Scalar>>& scales() const { return scales_; }
  Index criteria() const { return scales_.count(); }
  Index parameters() const { return first_.back(); }
  /// Where a criterion's parameters start in θ.
  Index first_parameter(Index criterion) const { return first_[criterion]; }

  /// φ of one alternative, given as any sized range or Eigen vector expression in the user's units.
  template <class Values>
  Features operator()(const Values& values) const {
    Features features(parameters());
    for_each_value(values, [&](Index j, Scalar value) { scales_[j].cover(value, &features[first_[j]]); });
    return features;
  }

  /// The coefficients on θ of a criterion's weight: its marginal value at the best end.
  Features weight(Index criterion) const {
    Features coefficients = Features::Zero(parameters());
    coefficients.segment(first_[criterion], scales_[criterion].segments()).setOnes();
    return coefficients;
  }

  /// Calls visit(criterion, value) for each of an alternative's values.
  template <class Values, class Visit>
  void for_each_value(const Values& values, const Visit& visit) const {
    if (std::ssize(values) != criteria()) {
      detail::refuse("an alternative has ", std::ssize(values), " values for ", criteria(), " criteria");
    }
    Index j = 0;
    for (const auto value : values) visit(j++, static_cast<Scalar>(value));
  }

 private:
  List<Scale<Scalar>> scales_;
  List<Index> first_{0};
};

}  // namespace rankwise
