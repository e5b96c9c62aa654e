#pragma once

#include <optional>
#include <string>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/names.hpp"

namespace rankwise {

/// Whether less or more is better.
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
  /// The least and greatest values in the table are meant to be the range. That is also what happens without
  /// a range, but exact weights need it said: their meaning then changes when rows come and go.
  bool observed = false;
};

/// Where the two ends of a criterion's scale come from.
enum class RangeSource {
  declared,  ///< From a range, breakpoints or levels.
  observed,  ///< From the table's rows, by the user's choice.
  absent,    ///< From the table's rows, since nothing was said.
};

/// A column of a Table. Make one with maximize(), minimize() or ordinal().
struct Criterion {
  std::string name;
  Direction direction;
  ScaleOptions scale = {};

  /// The range that `scale` states or implies, if any.
  std::optional<Interval> declared_range() const;

  /// Throws if the scale contradicts itself.
  void validate() const;

  /// Why a cell may not hold `value`, or nothing if it may.
  std::optional<std::string> fault_of(double value) const;
};

/// maximize("reach", {.range = Interval{300, 550}})
Criterion maximize(std::string name, ScaleOptions scale = {});

/// A criterion on which less is better, such as minimize("price").
Criterion minimize(std::string name, ScaleOptions scale = {});

/// ordinal("comfort", {"poor", "fair", "good"}): levels from worst to best, of which only the order is known.
Criterion ordinal(std::string name, Labels levels);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/criterion.ipp"
#endif
