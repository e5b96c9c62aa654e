#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <string_view>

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

/// The value of a `work_limit` option that sets none.
inline constexpr std::int64_t no_work_limit = std::numeric_limits<std::int64_t>::max();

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
  /// Throws if the threads or the time limit are out of range.
  explicit Watch(Control control);

  /// Reports progress. Once it has returned false, it always does.
  bool keep_going(std::string_view stage, double fraction);

  /// It is 0 once the time limit has passed, and infinite without one.
  double seconds_left() const;

  /// The Control for one step of this run, which may take `share` of the time that is left.
  Control remaining(double share = 1) const;

  /// The Control for a search within one stage. It reports through this watch, which must outlive it.
  Control within(std::string_view stage, double fraction);

  int threads() const { return control_.threads; }
  /// Why keep_going() has returned false, if it has.
  Stopped stopped() const { return stopped_; }

 private:
  Control control_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<Stopped> stopped_{Stopped::no};
  std::mutex callback_mutex_;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/control.ipp"
#endif
