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

namespace rankwise {

RANKWISE_INLINE std::optional<Interval> Criterion::declared_range() const {
  if (!scale.levels.empty()) return Interval{0, static_cast<double>(scale.levels.count() - 1)};
  if (!scale.breakpoints.empty()) return Interval{scale.breakpoints.front(), scale.breakpoints.back()};
  return scale.range;
}

RANKWISE_INLINE void Criterion::validate() const {
  const auto refuse = [&](const auto&... cause) {
    detail::refuse("criterion ", detail::quote(name), ": ", cause...);
  };
  const auto& [range, segments, breakpoints, levels, shape, is_ordinal, is_observed] = scale;
  if (is_observed && declared_range()) refuse("an observed range takes no range, breakpoints or levels");
  if (is_ordinal && (range || segments || !breakpoints.empty() || shape != Shape::any)) {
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
    return detail::concat(value, " is outside the declared range ", ends->low, " to ", ends->high);
  }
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

RANKWISE_INLINE Criterion ordinal(std::string name, Labels levels) {
  return maximize(std::move(name), {.levels = std::move(levels), .ordinal = true});
}

}  // namespace rankwise
