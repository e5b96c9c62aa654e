#pragma once

#include "rankwise/core/error_model.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// What the statements that may err show about whoever made them. See ErrorModel.
struct [[nodiscard]] EstimatedErrors {
  /// The chance that a further claim like these is mistaken, by a slip or because the case is close.
  double rate = 0;
  /// The chance of an outright slip.
  double slip_rate = 0;
  /// The geometric mean of the sharpness.
  double sharpness = 0;
  /// For each statement, the probability that it is mistaken: that the true function goes against it or, for
  /// an equality, that it is far off. A chain is mistaken if any link is. It is 0 for one that is taken as
  /// true.
  Vector suspects;
};

}  // namespace rankwise
