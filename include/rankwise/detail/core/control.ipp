#pragma once

#include <algorithm>
#include <chrono>
#include <mutex>
#include <string_view>
#include <utility>

#include "rankwise/core/control.hpp"
#include "rankwise/core/error.hpp"
#include "rankwise/core/limits.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE Watch::Watch(Control control) : control_{std::move(control)} {
  if (control_.threads < 1) detail::refuse("threads must be at least 1, not ", control_.threads);
  limits::require(control_.threads, limits::threads, "threads");
  if (!(control_.time_limit >= 0)) {
    detail::refuse("the time limit must be 0 or more seconds, not ", control_.time_limit);
  }
}

RANKWISE_INLINE bool Watch::keep_going(std::string_view stage, double fraction) {
  if (stopped_ != Stopped::no) return false;
  if (seconds_left() <= 0) {
    stopped_ = Stopped::time_limit;
  } else if (control_.progress) {
    const std::lock_guard lock{callback_mutex_};
    if (!control_.progress({stage, std::clamp(fraction, 0.0, 1.0)})) stopped_ = Stopped::callback;
  }
  return stopped_ == Stopped::no;
}

RANKWISE_INLINE double Watch::seconds_left() const {
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  return std::max(0.0, control_.time_limit - spent.count());
}

RANKWISE_INLINE Control Watch::remaining(double share) const {
  return {control_.threads, stopped_ == Stopped::no ? share * seconds_left() : 0, control_.progress};
}

RANKWISE_INLINE Control Watch::within(std::string_view stage, double fraction) {
  return {1, seconds_left(),
          [this, stage, fraction](const Progress&) { return keep_going(stage, fraction); }};
}

}  // namespace rankwise
