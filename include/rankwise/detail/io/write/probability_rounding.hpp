#pragma once

namespace rankwise::detail {

/// How far a sum of probabilities may lie from the 0 or 1 that it is. One sample in 10^12 would be as far.
inline constexpr double probability_sum_rounding = 1e-12;

}  // namespace rankwise::detail
