#pragma once

#include <optional>

#include "rankwise/models/value_function.hpp"

namespace rankwise {

/// What discriminating_function() chose, and the two gaps that it optimised.
struct [[nodiscard]] DiscriminatingFunction : Valuation {
  /// The least difference in value across a strictly necessary pair or a strict statement. It is absent if
  /// there is none.
  std::optional<double> least_necessary_gap;
  /// The greatest difference between two alternatives of which neither is necessarily as good as the other.
  double greatest_open_gap = 0;
};

}  // namespace rankwise
