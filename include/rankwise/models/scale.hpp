#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "rankwise/detail/models/expectation.hpp"

namespace rankwise {

/// One criterion's scale, cut into segments from its worst value to its best.
///
/// Its marginal value functions are the non-negative mixtures of its ramps, which rise from 0 to 1. Ramp k
/// rises over segment k; on a concave scale over all segments up to k, and on a convex one over all from k.
/// So a shape needs no constraints of its own. Beyond the ends, functions carry on along the outer segments.
template <class Scalar = double>
class Scale {
 public:
  /// `breakpoints` ascend, in the user's units. A single one is a constant criterion, where all score 0.
  Scale(Criterion criterion, List<Scalar> breakpoints)
      : criterion_{std::move(criterion)}, breakpoints_{std::move(breakpoints)} {
    if (breakpoints_.empty() ||
        std::ranges::adjacent_find(breakpoints_, std::not_fn(std::less{})) != breakpoints_.end() ||
        !std::isfinite(static_cast<double>(breakpoints_.back() - breakpoints_.front()))) {
      detail::refuse("criterion ", detail::quote(criterion_.name),
                     ": breakpoints must be finite and ascending");
    }
    if (criterion_.direction == Direction::minimize) std::ranges::reverse(breakpoints_);
  }

  /// What it measures.
  const Criterion& criterion() const { return criterion_; }
  /// From the worst value to the best.
  const List<Scalar>& breakpoints() const { return breakpoints_; }
  /// The number of ramps, at least 1.
  Index segments() const { return std::max<Index>(1, breakpoints_.count() - 1); }
  /// Whether it has a single breakpoint.
  bool is_constant() const { return breakpoints_.count() == 1; }

  /// The height of ramp k at a value.
  Scalar ramp(Index k, Scalar value) const {
    if (is_constant()) return Scalar{0};
    const auto [foot, top] = ends_of(k);
    const Scalar height = (value - breakpoints_[foot]) / (breakpoints_[top] - breakpoints_[foot]);
    if (foot > 0 && height < 0) return Scalar{0};
    return top < segments() && height > 1 ? Scalar{1} : height + Scalar{0};
  }

  /// Its expected height.
  double ramp(Index k, const UncertainValue& value) const {
    if (is_constant()) return 0;
    const auto [foot, top] = ends_of(k);
    const double sign = criterion_.direction == Direction::maximize ? 1 : -1;
    const auto past = [&](Index breakpoint) {  // On the better side of it.
      const auto point = static_cast<double>(breakpoints_[breakpoint]);
      if (breakpoint == 0) return sign * (value.mean() - point);
      if (breakpoint == segments()) return 0.0;
      return detail::expected_excess(value, point) - (sign < 0 ? value.mean() - point : 0);
    };
    return (past(foot) - past(top)) / (sign * static_cast<double>(breakpoints_[top] - breakpoints_[foot]));
  }

 private:
  std::pair<Index, Index> ends_of(Index k) const {
    return {criterion_.scale.shape == Shape::concave ? 0 : k,
            criterion_.scale.shape == Shape::convex ? segments() : k + 1};
  }

  Criterion criterion_;
  List<Scalar> breakpoints_;
};

}  // namespace rankwise
