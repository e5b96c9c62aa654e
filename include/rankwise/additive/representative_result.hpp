#pragma once

#include <optional>

#include "rankwise/models/value_function.hpp"

namespace rankwise {

/// The one function that representative() chose, with its values and its ranking.
struct [[nodiscard]] Representative : Valuation {
  /// The least margin of any strict row, or nothing if there is none. It is at most 0 if the statements are
  /// inconsistent; where even the weak ones and equalities cannot hold, it is minus their largest violation.
  std::optional<double> slack;
};

}  // namespace rankwise
