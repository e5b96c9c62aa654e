#pragma once

#include <algorithm>
#include <iterator>
#include <utility>

#include "rankwise/core/table.hpp"
#include "rankwise/models/scale.hpp"

namespace rankwise {

/// The φ of an additive model U(a) = φ(a)·θ. Each ramp of each scale is a feature. In a model with
/// interactions, each pair of criteria then has one more: the lesser of their two scores.
template <class Scalar = double>
class FeatureMap {
 public:
  /// A number for each parameter.
  using Features = Eigen::Matrix<Scalar, Eigen::Dynamic, 1>;

  /// How the features are to be read.
  enum class Kind {
    interpolated,  ///< Functions are straight between breakpoints.
    stepwise,      ///< Only their values at the breakpoints mean anything.
    interacting,   ///< Each scale has one segment, and θ is the Möbius transform of a 2-additive capacity.
  };

  /// From a scale for each criterion.
  explicit FeatureMap(List<Scale<Scalar>> scales, Kind kind = Kind::interpolated)
      : scales_{std::move(scales)}, kind_{kind} {
    for (const Scale<Scalar>& scale : scales_) first_.push_back(first_.back() + scale.segments());
    if (interacts() && first_.back() != criteria())
      detail::refuse("criteria that interact must have one segment each");
    limits::require(parameters(), limits::parameters, "parameters in the model");
  }

  /// A scale for each criterion of a table, at the ascending breakpoints that breakpoints_of(j) gives.
  template <class BreakpointsOf>
  static FeatureMap over(const Table& table, const BreakpointsOf& breakpoints_of,
                         Kind kind = Kind::interpolated) {
    List<Scale<Scalar>> scales;
    for (Index j = 0; j < table.columns(); ++j) {
      List<Scalar> points;
      for (const double point : breakpoints_of(j)) {
        if (points.empty() || points.back() < static_cast<Scalar>(point))
          points.push_back(static_cast<Scalar>(point));
      }
      scales.emplace_back(table.criteria()[j], std::move(points));
    }
    return FeatureMap{std::move(scales), kind};
  }

  /// One for each criterion.
  const List<Scale<Scalar>>& scales() const { return scales_; }
  /// How the features are to be read.
  Kind kind() const { return kind_; }
  /// Whether pairs of criteria have features of their own.
  bool interacts() const { return kind_ == Kind::interacting; }
  /// The number of criteria.
  Index criteria() const { return scales_.count(); }
  /// The length of φ and of θ.
  Index parameters() const { return first_.back() + (interacts() ? criteria() * (criteria() - 1) / 2 : 0); }
  /// Where a criterion's parameters start in θ.
  Index first_parameter(Index criterion) const { return first_[criterion]; }
  /// The parameter of the interaction between two different criteria.
  Index interaction(Index i, Index j) const {
    return criteria() + std::max(i, j) * (std::max(i, j) - 1) / 2 + std::min(i, j);
  }

  /// Calls visit(i, j, parameter) for each pair of interacting criteria.
  template <class Visit>
  void for_each_interaction(const Visit& visit) const {
    for (Index j = 1; interacts() && j < criteria(); ++j) {
      for (Index i = 0; i < j; ++i) visit(i, j, interaction(i, j));
    }
  }

  /// φ of one alternative, given as any sized range or Eigen vector expression in the user's units.
  template <class Values>
  Features operator()(const Values& values) const {
    Features features(parameters());
    write(values, features.data());
    return features;
  }

  /// The same, into memory with room for parameters() numbers.
  template <class Values>
  void write(const Values& values, Scalar* features) const {
    if (std::ssize(values) != criteria()) {
      detail::refuse("an alternative has ", std::ssize(values), " values for ", criteria(), " criteria");
    }
    Scalar* next = features;
    auto scale = scales_.begin();
    for (const auto value : values) {
      for (Index k = 0; k < scale->segments(); ++k) *next++ = scale->ramp(k, static_cast<Scalar>(value));
      ++scale;
    }
    for_each_interaction(
        [&](Index i, Index j, Index both) { features[both] = std::min(features[i], features[j]); });
  }

  /// The expected φ of an alternative. cell_of(j) points to its uncertain value on criterion j, or is null.
  template <class Values, class CellOf>
  Features expected(const Values& means, const CellOf& cell_of) const {
    Features features = (*this)(means);
    for (Index j = 0; j < criteria(); ++j) {
      const UncertainValue* cell = cell_of(j);
      for (Index k = 0; cell != nullptr && k < scales_[j].segments(); ++k) {
        features[first_[j] + k] = static_cast<Scalar>(scales_[j].ramp(k, *cell));
      }
    }
    for_each_interaction([&](Index i, Index j, Index both) {
      if (cell_of(j) == nullptr) std::swap(i, j);
      if (cell_of(j) != nullptr)
        features[both] = static_cast<Scalar>(expected_lesser(i, cell_of(i), features[i], j, *cell_of(j)));
    });
    return features;
  }

  /// The coefficients on θ of a criterion's weight: its marginal value at the best end, or its Shapley value.
  Features weight(Index criterion) const { return part_of(Features::Ones(parameters()), criterion); }

  /// The part of φ that is put down to one criterion. An interaction goes half to each of its two.
  Features part_of(const Features& features, Index criterion) const {
    Features part = Features::Zero(parameters());
    for (Index k = first_[criterion]; k < first_[criterion + 1]; ++k) part[k] = features[k];
    for (Index other = 0; interacts() && other < criteria(); ++other) {
      if (other != criterion)
        part[interaction(criterion, other)] = features[interaction(criterion, other)] / 2;
    }
    return part;
  }

 private:
  /// E[min(score on i, score on j)]. Cells are independent, except for the user's joint draws.
  double expected_lesser(Index i, const UncertainValue* one, Scalar mean_of_one, Index j,
                         const UncertainValue& other) const {
    const auto score = [&](Index criterion, double value) {
      return static_cast<double>(scales_[criterion].ramp(0, static_cast<Scalar>(value)));
    };
    const auto lesser = [&](double fixed) {
      if (scales_[j].is_constant()) return std::min(fixed, 0.0);
      const auto worst = static_cast<double>(scales_[j].breakpoints().front());
      const double length = static_cast<double>(scales_[j].breakpoints().back()) - worst;
      const double excess = detail::expected_excess(other, worst + fixed * length) / std::abs(length);
      return (length > 0 ? score(j, other.mean()) : fixed) - excess;
    };
    if (one == nullptr) return lesser(static_cast<double>(mean_of_one));
    const bool joint = one->family() == UncertainValue::Family::draws && other.family() == one->family();
    double sum = 0;
    Index k = 0;
    for (const auto& [probability, value] : detail::outcomes_of(*one)) {
      sum += probability *
             (joint ? std::min(score(i, value), score(j, other.numbers()[k++])) : lesser(score(i, value)));
    }
    return sum;
  }

  List<Scale<Scalar>> scales_;
  Kind kind_;
  List<Index> first_{0};
};

}  // namespace rankwise
