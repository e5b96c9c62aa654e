#pragma once

#include <algorithm>
#include <limits>
#include <string_view>

#include "rankwise/core/control.hpp"

namespace rankwise::srmp::detail {

/// The time and the work that a search may still take. A unit of work is one conflict of the SAT solver.
class Allowance {
 public:
  static constexpr Index unlimited = std::numeric_limits<Index>::max() / 2;

  Allowance(Watch& watch, std::string_view stage, Index work = unlimited)
      : watch_{watch}, stage_{stage}, work_{work} {}

  /// At most `work` of what is left, for one step. What that step spends is spent here too.
  Allowance part(Index work) {
    Allowance step{watch_, stage_, std::min(work, left())};
    step.whole_ = this;
    return step;
  }

  void spend(Index work) {
    spent_ += work;
    if (whole_ != nullptr) whole_->spend(work);
  }
  Index left() const { return std::max<Index>(work_ - spent_, 0); }
  bool keep_going() { return left() > 0 && watch_.keep_going(stage_, fraction()); }

  /// Why a search that was left undecided ended.
  Stopped reason() const { return watch_.stopped() == Stopped::no ? Stopped::work_limit : watch_.stopped(); }

 private:
  double fraction() const {
    return whole_ != nullptr ? whole_->fraction() : rankwise::detail::share(spent_, work_);
  }

  Watch& watch_;
  std::string_view stage_;
  Index work_;
  Index spent_ = 0;
  Allowance* whole_ = nullptr;
};

}  // namespace rankwise::srmp::detail
