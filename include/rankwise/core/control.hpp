#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <limits>
#include <mutex>
#include <string_view>
#include <utility>

#include "rankwise/core/error.hpp"
#include "rankwise/core/limits.hpp"

namespace rankwise {

/// What Control::progress is told.
struct Progress {
  std::string_view stage;
  double fraction = 0;  ///< Of this stage, from 0 to 1.
};

/// How a run may use the machine. The options of most analyses have one, named `control`.
struct Control {
  /// Results do not depend on it.
  int threads = 1;
  /// In seconds. When it passes, the run returns what is known so far.
  double time_limit = std::numeric_limits<double>::infinity();
  /// Return false to stop the run. It may be called from any of the run's threads, one at a time.
  std::function<bool(const Progress&)> progress = {};
};

inline constexpr Index no_work_limit = std::numeric_limits<Index>::max();

/// What ended a run before its answer was complete, if anything did.
enum class Stopped { no, time_limit, callback, work_limit };

constexpr std::string_view name_of(Stopped stopped) {
  switch (stopped) {
    case Stopped::time_limit: return "time_limit";
    case Stopped::callback: return "callback";
    case Stopped::work_limit: return "work_limit";
    default: return "no";
  }
}

/// Enforces a Control over one run, from the moment of its construction. Threads may share one.
class Watch {
 public:
  explicit Watch(Control control) : control_{std::move(control)} {
    if (control_.threads < 1) detail::refuse("threads must be at least 1, not ", control_.threads);
    limits::require(control_.threads, limits::threads, "threads");
    if (!(control_.time_limit >= 0)) {
      detail::refuse("the time limit must be 0 or more seconds, not ", control_.time_limit);
    }
  }

  /// Reports progress. Once it has returned false, it always does.
  bool keep_going(std::string_view stage, double fraction) {
    if (stopped_ != Stopped::no) return false;
    if (seconds_left() <= 0) {
      stopped_ = Stopped::time_limit;
    } else if (control_.progress) {
      const std::lock_guard lock{callback_mutex_};
      if (!control_.progress({stage, std::clamp(fraction, 0.0, 1.0)})) stopped_ = Stopped::callback;
    }
    return stopped_ == Stopped::no;
  }

  double seconds_left() const {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    return std::max(0.0, control_.time_limit - spent.count());
  }

  /// The Control for one step of this run, which may take `share` of the time that is left.
  Control remaining(double share = 1) const {
    return {control_.threads, stopped_ == Stopped::no ? share * seconds_left() : 0, control_.progress};
  }

  /// The Control for a search within one stage. It reports through this watch, which must outlive it.
  Control within(std::string_view stage, double fraction) {
    return {1, seconds_left(),
            [this, stage, fraction](const Progress&) { return keep_going(stage, fraction); }};
  }

  int threads() const { return control_.threads; }
  Stopped stopped() const { return stopped_; }

 private:
  Control control_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<Stopped> stopped_{Stopped::no};
  std::mutex callback_mutex_;
};

}  // namespace rankwise
