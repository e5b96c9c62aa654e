#pragma once

#include <algorithm>

#include "rankwise/core/control.hpp"

namespace rankwise::detail {

/// A Control for one step of a run that has a Control of its own: it stops as soon as either would. Throws if
/// the step's is bad.
inline Control both_controls(const Control& shared, const Control& own) {
  const Watch checked{own};
  Control both{std::max(shared.threads, own.threads), std::min(shared.time_limit, own.time_limit),
               shared.progress ? shared.progress : own.progress};
  if (shared.progress && own.progress) {
    both.progress = [first = shared.progress, second = own.progress](const Progress& at) {
      return first(at) && second(at);
    };
  }
  return both;
}

}  // namespace rankwise::detail
