#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"

namespace rankwise {

enum class Direction { minimize, maximize };

/// Along a scale from worst to best, each further step adds no more (concave) or no less (convex) per unit.
enum class Shape { any, concave, convex };

/// It includes both ends.
struct Interval {
  double low = 0;
  double high = 0;

  bool contains(double value) const { return low <= value && value <= high; }
  bool operator==(const Interval&) const = default;
};

/// What is known of a criterion's scale beyond its direction. All of it is optional.
struct ScaleOptions {
  /// The values that score 0 and 1. Without it, the least and greatest in the table do.
  std::optional<Interval> range = {};
  /// Equal segments under the piecewise model. Without it, the model's own count applies.
  std::optional<int> segments = {};
  /// Unequal segments, ascending. The ends are the range.
  List<double> breakpoints = {};
  /// Qualitative levels, worst to best. A cell then holds a level's position, from 0.
  Labels levels = {};
  /// Restricts the marginal value function, in models where it can bend.
  Shape shape = Shape::any;
  /// Only the order of the levels, or of the numbers, is known. So no model spaces them equally.
  bool ordinal = false;
};

/// A column of a Table. Make one with maximize(), minimize() or ordinal().
struct Criterion {
  std::string name;
  Direction direction;
  ScaleOptions scale = {};

  /// The range that `scale` states or implies, if any.
  std::optional<Interval> declared_range() const {
    if (!scale.levels.empty()) return Interval{0, static_cast<double>(scale.levels.count() - 1)};
    if (!scale.breakpoints.empty()) return Interval{scale.breakpoints.front(), scale.breakpoints.back()};
    return scale.range;
  }

  /// Throws if the scale contradicts itself.
  void validate() const {
    const auto refuse = [&](const auto&... cause) {
      detail::refuse("criterion ", detail::quote(name), ": ", cause...);
    };
    const auto& [range, segments, breakpoints, levels, shape, is_ordinal] = scale;
    if (is_ordinal && (range || segments || !breakpoints.empty() || shape != Shape::any)) {
      refuse("an ordinal criterion takes no range, segments, breakpoints or shape");
    }
    if (segments && (*segments < 1 || *segments > limits::segments)) {
      refuse("segments must be from 1 to ", limits::segments, ", not ", *segments);
    }
    if (!levels.empty()) {
      if (levels.count() < 2) refuse("give at least two levels");
      if (range || segments || !breakpoints.empty()) refuse("levels take no range, segments or breakpoints");
      if (direction != Direction::maximize)
        refuse("levels run from worst to best, so it cannot be minimised");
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

  /// Why a cell may not hold `value`, or nothing if it may.
  std::optional<std::string> fault_of(double value) const {
    if (!std::isfinite(value)) return detail::concat(value, " is not a finite number");
    if (const auto ends = declared_range(); ends && !ends->contains(value)) {
      return detail::concat(value, " is outside the declared range ", ends->low, " to ", ends->high);
    }
    if (!scale.levels.empty() && value != std::floor(value)) {
      return detail::concat(value, " is not the position of a level");
    }
    return std::nullopt;
  }
};

/// maximize("reach", {.range = Interval{300, 550}})
inline Criterion maximize(std::string name, ScaleOptions scale = {}) {
  return {std::move(name), Direction::maximize, std::move(scale)};
}

/// A criterion on which less is better, such as minimize("price").
inline Criterion minimize(std::string name, ScaleOptions scale = {}) {
  return {std::move(name), Direction::minimize, std::move(scale)};
}

/// ordinal("comfort", {"poor", "fair", "good"}): levels from worst to best, of which only the order is known.
inline Criterion ordinal(std::string name, Labels levels) {
  return maximize(std::move(name), {.levels = std::move(levels), .ordinal = true});
}

}  // namespace rankwise
