#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "rankwise/core/table.hpp"

namespace rankwise {

/// One criterion's scale, cut into segments from its worst value to its best.
///
/// Its marginal value functions are the non-negative mixtures of its ramps, which rise from 0 to 1. Ramp k
/// rises over segment k; on a concave scale over all segments up to k, and on a convex one over all from k.
/// So a shape needs no constraints of its own. Beyond the ends, functions carry on along the outer segments.
///
/// A scale may instead have a fixed curve as its only ramp, so that just its weight is unknown:
///
///     const Scale<> reach{criterion, {100, 1000}, [](double km) { return std::log10(std::max(km, 100.0)) -
///     2; }};
template <class Scalar = double>
class Scale {
 public:
  /// The score of a value in the user's units. It must be finite for every finite value, of a size near 1,
  /// and monotone between neighbouring breakpoints and beyond each end. Threads may call it at once.
  using Curve = std::function<Scalar(const Scalar&)>;

  /// `breakpoints` ascend, in the user's units. A single one is a constant criterion, where all score 0.
  /// If no curve is given, a criterion with a scoring rule gets that, on a scale with these ends.
  Scale(Criterion criterion, List<double> breakpoints, Curve curve = {});

  /// The scale of a table's criterion that has a scoring rule.
  static Scale of_rule(const Table& table, Index criterion);

  /// What it measures.
  const Criterion& criterion() const { return criterion_; }
  /// From the worst value to the best.
  const List<double>& breakpoints() const { return breakpoints_; }
  /// The number of ramps, at least 1.
  Index segments() const { return curve_ ? 1 : std::max<Index>(1, breakpoints_.count() - 1); }
  /// Whether it has a single breakpoint.
  bool is_constant() const { return breakpoints_.count() == 1; }
  /// Whether its ramp is a fixed curve.
  bool has_curve() const { return static_cast<bool>(curve_); }

  /// Whether it has many ramps, each of which starts where the last one ends.
  bool is_long_staircase() const { return segments() > 32 && criterion_.scale.shape == Shape::any; }
  /// On such a scale, the one ramp that a value may be partly up. Those before it are 1, and the others 0.
  Index step_at(const Scalar& value) const;

  /// The height of ramp k at a value.
  Scalar ramp(Index k, const Scalar& value) const;

  /// Its expected height.
  double ramp(Index k, const UncertainValue& value) const;

  /// The values, within a finite interval, at which every ramp is lowest and at which every ramp is highest.
  std::pair<double, double> worst_and_best_in(Interval values) const;

 private:
  std::pair<Index, Index> ends_of(Index k) const;

  Criterion criterion_;
  List<double> breakpoints_;
  Curve curve_;
};

}  // namespace rankwise

#include "rankwise/detail/models/scale.tpp"
