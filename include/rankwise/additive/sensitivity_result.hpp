#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/names.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// What happens as the weight of one criterion or group moves from 0 to 1, while all the others keep their
/// proportions.
struct WeightSweep {
  std::string name;
  /// Its share of the whole at the start.
  double weight = 0;
  /// From `low` to `high`, the leader stays first.
  double low = 0;
  double high = 1;
  /// Who takes over just below `low` and just above `high`, if anyone does.
  std::optional<std::string> below = {};
  std::optional<std::string> above = {};
  /// Each alternative's value at the weights 0 and 1. It runs straight from each to Sensitivity::values at
  /// `weight`. The two pieces are one line unless criteria interact.
  Vector at_zero = {};
  Vector at_one = {};
};

/// The least weight that must move between criteria for another alternative to draw level with the leader.
struct SmallestChange {
  /// Any further move puts this one first.
  std::string to;
  /// The weight that moves: half the sum of the changes' sizes.
  double moved = 0;
  /// Each criterion's weight after the move.
  Vector weights;
};

/// Part of a sweep in which one alternative is first.
struct LeadingStretch {
  Index alternative = 0;
  double from = 0;
  double to = 1;
};

/// What sensitivity() found.
struct [[nodiscard]] Sensitivity {
  Labels alternatives;
  /// The first at the start. Of several that tie, it is the one whose name sorts first.
  std::string leader;
  /// Whether the start is the table's own weights, and not those of the function that was given.
  bool starts_at_stated_weights = false;
  /// Each alternative's value at the start.
  Vector values = {};
  /// One for each node of the table's tree: the criteria, and then the groups.
  List<WeightSweep> sweeps = {};
  /// Absent if no weights put another alternative first.
  std::optional<SmallestChange> smallest_change = {};

  /// The sweep of a criterion or group. Throws if the name is unknown.
  const WeightSweep& of(std::string_view name) const;
  /// Each alternative's value at some weight of a sweep.
  Vector values_at(const WeightSweep& sweep, double weight) const;
  /// Everyone who is first along a sweep, from the weight 0 to 1.
  List<LeadingStretch> leaders_along(const WeightSweep& sweep) const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/sensitivity_result.ipp"
#endif
