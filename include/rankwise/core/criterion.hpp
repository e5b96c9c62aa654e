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

/// A value in the user's units, and the score from 0 to 1 that it earns.
struct ScorePoint {
  double value = 0;
  double score = 0;

  bool operator==(const ScorePoint&) const = default;
};

/// For PROMETHEE, in the criterion's units.
struct PreferenceThresholds {
  std::optional<double> q = {};  ///< Up to this difference there is indifference.
  std::optional<double> p = {};  ///< From this one there is full preference.
  std::optional<double> s = {};  ///< The spread of a Gaussian preference function.
};

/// What is known of a criterion beyond its direction. All of it is optional.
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

  /// A scoring rule: fixed scores at ascending values, and straight between them. The ends are the range.
  List<ScorePoint> points = {};
  /// A scoring rule: 1 at this value, falling with the distance to 0 at the farther end of the range.
  std::optional<double> target = {};
  /// A scoring rule: the table's lowest value over one's own when minimising, and one's own over the highest
  /// when maximising. Values must be positive.
  bool ratio = false;

  /// The group that it belongs to, or empty at the top. See CriteriaTree.
  std::string group = {};
  /// Its weight among its siblings, on any common scale. Every criterion then needs a range, levels, a rule
  /// that has its own ends, or `observed`.
  std::optional<double> weight = {};

  /// Only PROMETHEE reads them.
  PreferenceThresholds thresholds = {};
};

/// Where the two ends of a criterion's scale come from.
enum class RangeSource {
  declared,  ///< From a range, breakpoints, points or levels.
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

  /// Whether points, a target or a ratio fix its marginal function under every model, but for its weight.
  bool has_rule() const { return !scale.points.empty() || scale.target || scale.ratio; }

  /// Whether a step in its direction never lowers its score. A target does not, and points need not.
  bool is_monotone() const;

  /// Throws if the scale contradicts itself.
  void validate() const;

  /// Why a cell may not hold `value`, or nothing if it may.
  std::optional<std::string> fault_of(double value) const;
};

/// maximize("reach", {.range = Interval{300, 550}})
Criterion maximize(std::string name, ScaleOptions scale = {});

/// A criterion on which less is better, such as minimize("price").
Criterion minimize(std::string name, ScaleOptions scale = {});

/// aim_at("acidity", 7, {.range = Interval{5, 9}}): the nearer to the target, the better.
Criterion aim_at(std::string name, double target, ScaleOptions scale = {});

/// scored("delay", {{0, 1}, {10, 0.8}, {30, 0}}). Its direction is that from the first score to the last.
Criterion scored(std::string name, List<ScorePoint> points, ScaleOptions scale = {});

/// ordinal("comfort", {"poor", "fair", "good"}): levels from worst to best, of which only the order is known.
Criterion ordinal(std::string name, Labels levels);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/criterion.ipp"
#endif
