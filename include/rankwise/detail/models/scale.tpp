#pragma once

// The templates of the public header of this name, which includes them at its end.

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "rankwise/detail/core/scoring_rule.hpp"
#include "rankwise/detail/models/expectation.hpp"
#include "rankwise/detail/models/scalar.hpp"

namespace rankwise {

template <class Scalar>
Scale<Scalar>::Scale(Criterion criterion, List<double> breakpoints, Curve curve)
    : criterion_{std::move(criterion)}, breakpoints_{std::move(breakpoints)}, curve_{std::move(curve)} {
  if (breakpoints_.empty() ||
      std::ranges::adjacent_find(breakpoints_, std::not_fn(std::less{})) != breakpoints_.end() ||
      !std::isfinite(breakpoints_.back() - breakpoints_.front())) {
    detail::refuse("criterion ", detail::quote(criterion_.name),
                   ": breakpoints must be finite and ascending");
  }
  if (criterion_.has_rule() && !curve_) {
    const Interval ends{breakpoints_.front(), breakpoints_.back()};
    curve_ = [rule = criterion_, ends](const Scalar& value) {
      return detail::score_by_rule(rule, ends, value, detail::constant<Scalar>);
    };
  }
  if (criterion_.direction == Direction::minimize) std::ranges::reverse(breakpoints_);
}

template <class Scalar>
Scale<Scalar> Scale<Scalar>::of_rule(const Table& table, Index criterion) {
  const Criterion& ruled = table.criteria()[criterion];
  return {ruled, detail::breakpoints_of_rule(ruled, table.range(criterion))};
}

template <class Scalar>
inline Scalar Scale<Scalar>::ramp(Index k, const Scalar& value) const {
  const auto zero = detail::constant<Scalar>(0);
  const auto one = detail::constant<Scalar>(1);
  if (is_constant()) return Scalar{zero};
  if (curve_) return curve_(value);
  const auto [foot, top] = ends_of(k);
  const Scalar height = (value - detail::constant<Scalar>(breakpoints_[foot])) /
                        detail::constant<Scalar>(breakpoints_[top] - breakpoints_[foot]);
  // At a breakpoint only the ramp that ends there has a slope, so a derivative is that on the worse side.
  if (foot > 0 && height <= zero) return Scalar{zero};
  if (top < breakpoints_.count() - 1 && height > one) return Scalar{one};
  return height + zero;  // Never -0.
}

template <class Scalar>
Index Scale<Scalar>::step_at(const Scalar& value) const {
  const bool ascends = criterion_.direction == Direction::maximize;
  const double plain = detail::plain_value(value);
  const auto is_reached = [&](double point) { return ascends ? point <= plain : point >= plain; };
  const auto inner = breakpoints_.begin() + 1;
  return std::partition_point(inner, breakpoints_.end() - 1, is_reached) - inner;
}

template <class Scalar>
double Scale<Scalar>::ramp(Index k, const UncertainValue& value) const {
  if (is_constant()) return 0;
  if (curve_) {
    double sum = 0;
    for (const auto& [probability, outcome] : detail::outcomes_of(value))
      sum += probability * detail::plain_value(curve_(Scalar{detail::constant<Scalar>(outcome)}));
    return sum;
  }
  const auto [foot, top] = ends_of(k);
  const double sign = criterion_.direction == Direction::maximize ? 1 : -1;
  const auto past = [&](Index breakpoint) {  // On the better side of it.
    const double point = breakpoints_[breakpoint];
    if (breakpoint == 0) return sign * (value.mean() - point);
    if (breakpoint == segments()) return 0.0;
    return detail::expected_excess(value, point) - (sign < 0 ? value.mean() - point : 0);
  };
  return (past(foot) - past(top)) / (sign * (breakpoints_[top] - breakpoints_[foot]));
}

template <class Scalar>
std::pair<double, double> Scale<Scalar>::worst_and_best_in(Interval values) const {
  if (!curve_) {
    return criterion_.direction == Direction::maximize ? std::pair{values.low, values.high}
                                                       : std::pair{values.high, values.low};
  }
  List<double> turns{values.low, values.high};
  for (const double point : breakpoints_) {
    if (values.contains(point)) turns.push_back(point);
  }
  const auto [worst, best] = std::ranges::minmax(turns, {}, [&](double point) {
    return detail::plain_value(curve_(Scalar{detail::constant<Scalar>(point)}));
  });
  return {worst, best};
}

template <class Scalar>
inline std::pair<Index, Index> Scale<Scalar>::ends_of(Index k) const {
  return {criterion_.scale.shape == Shape::concave ? 0 : k,
          criterion_.scale.shape == Shape::convex ? breakpoints_.count() - 1 : k + 1};
}

}  // namespace rankwise
