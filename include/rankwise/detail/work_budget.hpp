#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "rankwise/core/control.hpp"

namespace rankwise::detail {

/// A count of work from a real number, such as an effort times a base. Infinity gives `no_work_limit`.
constexpr std::int64_t work_count(double work) {
  return work < static_cast<double>(no_work_limit) ? static_cast<std::int64_t>(std::max(work, 0.0))
                                                   : no_work_limit;
}

/// The work that a search may still do, in units that the search chooses, joined to the Watch of its run.
/// Unlike a time limit, a limit on work ends the search at the same place on every machine.
///
///     WorkBudget budget{watch, "search", options.work_limit};
///     while (!solved && budget.keep_going()) budget.spend(step());
///     if (!solved) result.stopped = budget.reason();
///
/// A budget serves one thread. Several budgets may share one Watch, which must outlive them.
class WorkBudget {
 public:
  /// For work that has no limit, and comes in steps too small to read the clock after each.
  struct Pace {
    double expected = 0;             ///< The work that reports of progress take as the whole.
    std::int64_t between_polls = 0;  ///< The work that charge() lets pass between looks at the Watch.
  };

  /// Progress is reported under the name `stage`, which must outlive the budget.
  WorkBudget(Watch& watch, std::string_view stage, std::int64_t limit = no_work_limit)
      : watch_{watch}, stage_{stage}, end_{limit}, pace_{static_cast<double>(limit)} {}
  WorkBudget(Watch& watch, std::string_view stage, Pace pace)
      : watch_{watch}, stage_{stage}, end_{no_work_limit}, pace_{pace} {}
  WorkBudget(const WorkBudget&) = delete;
  WorkBudget& operator=(const WorkBudget&) = delete;

  /// At most `limit` of what is left, for one step. What the step spends is spent here too, so this budget
  /// must outlive the part.
  WorkBudget part(std::int64_t limit) { return WorkBudget{*this, std::min(limit, left())}; }
  /// The same for a share, from 0 to 1, of what is left.
  WorkBudget portion(double share) {
    return part(left() - work_count((1 - share) * static_cast<double>(left())));
  }

  void spend(std::int64_t work) { *spent_ += work; }
  /// By the whole budget and all its parts.
  std::int64_t spent() const { return *spent_; }
  std::int64_t left() const { return has_work() ? end_ - *spent_ : 0; }

  /// One comparison, for inner loops. It does not look at the Watch.
  bool has_work() const { return *spent_ < end_; }
  /// Whether work is left and the Watch lets the run go on. It reads the clock and reports progress.
  bool keep_going() const {
    return has_work() && may_finish(static_cast<double>(*spent_) / std::max(pace_.expected, 1.0));
  }
  /// Asks the Watch alone, for a step that is finished even when no work is left.
  bool may_finish(double fraction_done) const { return watch_.keep_going(stage_, fraction_done); }

  /// spend() and then keep_going(), which looks at the Watch only as often as the Pace says.
  bool charge(std::int64_t work) {
    spend(work);
    if (*spent_ - last_poll_ < pace_.between_polls) return has_work();
    last_poll_ = *spent_;
    return keep_going();
  }

  double seconds_left() const { return watch_.seconds_left(); }
  Watch& watch() const { return watch_; }

  /// Why a search that is still undecided ended: by the Watch, or else for want of work.
  Stopped reason() const {
    // A solver that was given seconds_left() may have met the time limit before the Watch was asked.
    if (watch_.seconds_left() <= 0) may_finish(1);
    return watch_.stopped() == Stopped::no ? Stopped::work_limit : watch_.stopped();
  }

 private:
  WorkBudget(WorkBudget& whole, std::int64_t limit)
      : watch_{whole.watch_},
        stage_{whole.stage_},
        end_{whole.spent() + limit},
        pace_{whole.pace_},
        last_poll_{whole.last_poll_},
        spent_{whole.spent_} {}

  Watch& watch_;
  std::string_view stage_;
  std::int64_t end_;  // The count at which no work is left.
  Pace pace_;
  std::int64_t last_poll_ = 0;
  std::int64_t own_count_ = 0;
  std::int64_t* spent_ = &own_count_;  // A part counts in its whole.
};

}  // namespace rankwise::detail
