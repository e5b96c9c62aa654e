#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/criterion.hpp"

// Points, targets and ratios, as functions of a value.
namespace rankwise::detail {

/// The ends of a rule's scale and its corners, ascending: always two or more.
inline List<double> breakpoints_of_rule(const Criterion& criterion, Interval range) {
  const ScaleOptions& scale = criterion.scale;
  List<double> points;
  for (const ScorePoint& point : scale.points) points.push_back(point.value);
  if (!points.empty()) return points;
  if (scale.target) {
    const double target = *scale.target;
    if (range.low < target) points.push_back(range.low);
    points.push_back(target);
    if (range.high > target) points.push_back(range.high);
    // All rows are on the target, so any width gives them the full score.
    if (points.count() == 1) points.push_back(target + std::max(1.0, std::abs(target)));
    return points;
  }
  if (range.low < range.high) return {range.low, range.high};
  if (criterion.direction == Direction::minimize) return {range.low, 2 * range.low};
  return {range.high / 2, range.high};
}

/// The score of a value on a scale with these ends. `lift` turns a double into what mixes with a Scalar.
template <class Scalar, class Lift>
Scalar score_by_rule(const Criterion& criterion, Interval ends, const Scalar& value, const Lift& lift) {
  const ScaleOptions& scale = criterion.scale;
  if (scale.target) {
    const double target = *scale.target;
    const auto farthest = lift(std::max(target - ends.low, ends.high - target));
    const Scalar distance =
        value < lift(target) ? Scalar{lift(target) - value} : Scalar{value - lift(target)};
    return distance < farthest ? Scalar{lift(1) - distance / farthest} : Scalar{lift(0)};
  }
  if (scale.ratio) {
    // A value better than all in the table would itself be the measure, and so get the full score.
    if (criterion.direction == Direction::minimize)
      return value < lift(ends.low) ? Scalar{lift(1)} : Scalar{lift(ends.low) / value};
    if (value < lift(0)) return Scalar{lift(0)};
    return value > lift(ends.high) ? Scalar{lift(1)} : Scalar{value / lift(ends.high)};
  }
  const List<ScorePoint>& points = scale.points;
  if (value <= lift(ends.low)) return Scalar{lift(points.front().score)};
  for (Index k = 1; k < points.count(); ++k) {
    if (value >= lift(points[k].value)) continue;
    const auto& [start, score] = points[k - 1];
    return lift(score) +
           (value - lift(start)) * lift(points[k].score - score) / lift(points[k].value - start);
  }
  return Scalar{lift(points.back().score)};
}

/// The value in a range that scores least.
inline double worst_value_in(const Criterion& criterion, Interval range) {
  if (criterion.is_monotone()) return criterion.direction == Direction::maximize ? range.low : range.high;
  const List<double> corners = breakpoints_of_rule(criterion, range);
  const auto score = [&](double value) {
    return score_by_rule(criterion, {corners.front(), corners.back()}, value,
                         [](double same) { return same; });
  };
  return std::clamp(std::ranges::min(corners, {}, score), range.low, range.high);
}

}  // namespace rankwise::detail
