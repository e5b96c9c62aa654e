#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "rankwise/core/table.hpp"

namespace rankwise {

/// One criterion's scale, cut into segments from its worst value to its best. A marginal value function is
/// linear on each segment, and carries on along the outer ones beyond the ends.
template <class Scalar = double>
class Scale {
 public:
  /// `breakpoints` ascend, in the user's units. A single one is a constant criterion, where all score 0.
  Scale(std::string criterion, Direction direction, List<Scalar> breakpoints)
      : criterion_{std::move(criterion)}, direction_{direction}, breakpoints_{std::move(breakpoints)} {
    if (breakpoints_.empty() ||
        std::ranges::adjacent_find(breakpoints_, std::not_fn(std::less{})) != breakpoints_.end()) {
      detail::refuse("criterion ", detail::quote(criterion_), ": breakpoints must be ascending");
    }
    if (direction_ == Direction::minimize) std::ranges::reverse(breakpoints_);
  }

  const std::string& criterion() const { return criterion_; }
  Direction direction() const { return direction_; }
  /// From the worst value to the best.
  const List<Scalar>& breakpoints() const { return breakpoints_; }
  Index segments() const { return std::max<Index>(1, breakpoints_.count() - 1); }

  /// The segment that a value falls in, counted from the worst, and the share of it that the value covers.
  std::pair<Index, Scalar> locate(Scalar value) const {
    if (breakpoints_.count() == 1) return {0, Scalar{0}};
    const auto end =
        std::partition_point(breakpoints_.begin() + 1, breakpoints_.end() - 1, [&](Scalar breakpoint) {
          return direction_ == Direction::maximize ? breakpoint <= value : breakpoint >= value;
        });
    return {end - breakpoints_.begin() - 1, (value - end[-1]) / (end[0] - end[-1]) + Scalar{0}};
  }

  /// Writes how much of each segment a value covers: 1 for those passed, 0 for those not reached.
  void cover(Scalar value, Scalar* out) const {
    const auto [segment, share] = locate(value);
    std::fill_n(out, segment, Scalar{1});
    out[segment] = share;
    std::fill(out + segment + 1, out + segments(), Scalar{0});
  }

 private:
  std::string criterion_;
  Direction direction_;
  List<Scalar> breakpoints_;
};

}  // namespace rankwise
