#pragma once

#include <algorithm>

#include "rankwise/core/control.hpp"

namespace rankwise::detail {

/// The work that a ranking search may still do, in steps of a few nanoseconds. Unlike a time limit, it ends
/// at the same place on every run.
class Budget {
 public:
  Budget(Watch& watch, double steps)
      : left{static_cast<Index>(std::clamp(steps, 1.0, 1e18))}, watch_{watch}, total_{left} {}

  /// Also reports progress and reads the clock, so inner loops test `left` alone.
  bool allows_more() const {
    const double spent = static_cast<double>(total_ - left - reserved_) / static_cast<double>(total_);
    return left > 0 && watch_.keep_going("ranking", spent);
  }

  /// For work that is quick enough to need no budget.
  bool may_finish(double fraction) const { return watch_.keep_going("ranking", fraction); }

  double seconds_left() const { return watch_.seconds_left(); }

  /// Runs step() with only a share of what is left.
  template <class Step>
  void spend_at_most(double share, const Step& step) {
    const auto kept = static_cast<Index>((1 - share) * static_cast<double>(std::max<Index>(left, 0)));
    left -= kept;
    reserved_ += kept;
    step();
    reserved_ -= kept;
    left += kept;
  }

  Index left;

 private:
  Watch& watch_;
  Index total_;
  Index reserved_ = 0;
};

}  // namespace rankwise::detail
