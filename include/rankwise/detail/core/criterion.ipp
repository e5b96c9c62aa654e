#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/criterion.hpp"
#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise::detail {

inline std::optional<std::string> fault_of_points(const Criterion& criterion) {
  const ScaleOptions& scale = criterion.scale;
  const List<ScorePoint>& points = scale.points;
  if (points.count() < 2) return "give at least two points";
  limits::require(points.count() - 1, limits::segments, "segments of " + quote(criterion.name));
  for (Index k = 0; k < points.count(); ++k) {
    if (k > 0 && !(points[k - 1].value < points[k].value)) return "the points' values must be ascending";
    if (!(points[k].score >= 0 && points[k].score <= 1)) {
      return concat("a point's score must be from 0 to 1, not ", points[k].score,
                    "; divide the scores by the full mark, and give that as the weight");
    }
  }
  const Interval ends{points.front().value, points.back().value};
  if (scale.range.value_or(ends) != ends) return "the range must run from the first point to the last";
  if (criterion.declared_range() != ends) return "give one score for each level";
  const double rise = points.back().score - points.front().score;
  if (criterion.direction == Direction::maximize ? rise < 0 : rise > 0)
    return "its points contradict its direction, or the order of its levels";
  return std::nullopt;
}

inline std::optional<std::string> fault_of_rule(const Criterion& criterion) {
  const ScaleOptions& scale = criterion.scale;
  if (int{!scale.points.empty()} + int{scale.target.has_value()} + int{scale.ratio} > 1)
    return "give only one of points, a target and a ratio score";
  if (scale.ordinal || scale.segments || !scale.breakpoints.empty() || scale.shape != Shape::any)
    return "a scoring rule fixes its scores, so it cannot be ordinal or take segments, breakpoints or a "
           "shape";
  if (!scale.points.empty()) return fault_of_points(criterion);
  if (!scale.levels.empty()) return "levels take no target or ratio score; give them points";
  if (!scale.target) {
    if (scale.range) return "a ratio score takes its scale from the rows, so it takes no range";
  } else if (!std::isfinite(*scale.target) || (scale.range && !scale.range->contains(*scale.target))) {
    return concat("the target ", *scale.target, " is outside the range");
  }
  return std::nullopt;
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE std::optional<Interval> Criterion::declared_range() const {
  if (!scale.levels.empty()) return Interval{0, static_cast<double>(scale.levels.count() - 1)};
  if (!scale.breakpoints.empty()) return Interval{scale.breakpoints.front(), scale.breakpoints.back()};
  if (!scale.points.empty()) return Interval{scale.points.front().value, scale.points.back().value};
  return scale.range;
}

RANKWISE_INLINE bool Criterion::is_monotone() const {
  const double sign = direction == Direction::maximize ? 1 : -1;
  for (Index k = 1; k < scale.points.count(); ++k) {
    if (sign * (scale.points[k].score - scale.points[k - 1].score) < 0) return false;
  }
  return !scale.target;
}

RANKWISE_INLINE void Criterion::validate() const {
  const auto refuse = [&](const auto&... cause) {
    detail::refuse("criterion ", detail::quote(name), ": ", cause...);
  };
  const std::optional<Interval>& range = scale.range;
  const std::optional<int>& segments = scale.segments;
  const List<double>& breakpoints = scale.breakpoints;
  const Labels& levels = scale.levels;
  if (const auto fault = has_rule() ? detail::fault_of_rule(*this) : std::nullopt) refuse(*fault);
  if (scale.observed && declared_range())
    refuse("an observed range takes no range, breakpoints, points or levels");
  if (scale.ordinal && (range || segments || !breakpoints.empty() || scale.shape != Shape::any)) {
    refuse("an ordinal criterion takes no range, segments, breakpoints or shape");
  }
  if (segments && (*segments < 1 || *segments > limits::segments)) {
    refuse("segments must be from 1 to ", limits::segments, ", not ", *segments);
  }
  if (!levels.empty()) {
    if (levels.count() < 2) refuse("give at least two levels");
    if (range || segments || !breakpoints.empty()) refuse("levels take no range, segments or breakpoints");
    if (direction != Direction::maximize) refuse("levels run from worst to best, so it cannot be minimised");
    const Names distinct{detail::concat("level of ", detail::quote(name)), levels};
  }
  if (!breakpoints.empty()) {
    if (breakpoints.count() < 2) refuse("give at least two breakpoints");
    limits::require(breakpoints.count() - 1, limits::segments, "segments of " + detail::quote(name));
    if (std::ranges::adjacent_find(breakpoints, std::not_fn(std::less{})) != breakpoints.end()) {
      refuse("breakpoints must be ascending");
    }
    if (segments && *segments != breakpoints.count() - 1) refuse("segments and breakpoints disagree");
    if (range && range != declared_range())
      refuse("the range must run from the first breakpoint to the last");
  }
  if (const auto ends = declared_range();
      ends && !(ends->low < ends->high && std::isfinite(ends->high - ends->low))) {
    refuse("the range must be finite and ascending, not ", ends->low, " to ", ends->high);
  }
}

RANKWISE_INLINE std::optional<std::string> Criterion::fault_of(double value) const {
  if (!std::isfinite(value)) return detail::concat(value, " is not a finite number");
  if (const auto ends = declared_range(); ends && !ends->contains(value)) {
    return detail::concat(value, " is outside the declared range ", ends->low, " to ", ends->high,
                          scale.points.empty() ? "" : " of its points; add a point for it");
  }
  if (scale.ratio && value <= 0)
    return detail::concat(value,
                          " is not positive, as a ratio score needs; give the criterion a range instead");
  if (!scale.levels.empty() && value != std::floor(value)) {
    return detail::concat(value, " is not the position of a level");
  }
  return std::nullopt;
}

RANKWISE_INLINE Criterion maximize(std::string name, ScaleOptions scale) {
  return {std::move(name), Direction::maximize, std::move(scale)};
}

RANKWISE_INLINE Criterion minimize(std::string name, ScaleOptions scale) {
  return {std::move(name), Direction::minimize, std::move(scale)};
}

RANKWISE_INLINE Criterion aim_at(std::string name, double target, ScaleOptions scale) {
  scale.target = target;
  return maximize(std::move(name), std::move(scale));
}

RANKWISE_INLINE Criterion scored(std::string name, List<ScorePoint> points, ScaleOptions scale) {
  if (points.empty()) detail::refuse("criterion ", detail::quote(name), ": give at least two points");
  const bool falls = points.back().score < points.front().score;
  scale.points = std::move(points);
  return {std::move(name), falls ? Direction::minimize : Direction::maximize, std::move(scale)};
}

RANKWISE_INLINE Criterion ordinal(std::string name, Labels levels) {
  return maximize(std::move(name), {.levels = std::move(levels), .ordinal = true});
}

}  // namespace rankwise
