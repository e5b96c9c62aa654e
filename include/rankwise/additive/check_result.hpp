#pragma once

#include <optional>
#include <string>

#include "rankwise/core/control.hpp"

namespace rankwise {

/// How a further statement stands to those already made. An answer is absent if the run was stopped before
/// it.
struct [[nodiscard]] StatementCheck {
  std::string text;
  /// It holds under every compatible function, whatever values the uncertain cells take.
  std::optional<bool> necessary = {};
  /// It holds under some, for some of those values.
  std::optional<bool> possible = {};
  Stopped stopped = Stopped::no;
};

/// The same type. It is not the verdict of an analysis.
using Verdict = StatementCheck;

}  // namespace rankwise
