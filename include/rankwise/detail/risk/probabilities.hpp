#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <string>

#include "rankwise/core/error.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// Scales probabilities to add up to 1, if they were rounded (0.33, 0.33, 0.33) or are in percent.
/// Otherwise says what is wrong with them.
inline std::optional<std::string> normalise_probabilities(std::span<double> row) {
  double sum = 0;
  for (const double p : row) {
    if (!std::isfinite(p)) return concat("the probability ", p, " is not a finite number");
    if (p < 0) return concat("the probability ", p, " is negative");
    sum += p;
  }
  if (std::abs(sum - 1) > tolerance::typed_probabilities &&
      std::abs(sum - 100) > 100 * tolerance::typed_probabilities) {
    return concat("the probabilities add up to ", static_cast<float>(sum), ", not to 1 or 100");
  }
  if (std::abs(sum - 1) > tolerance::last_digits) {
    for (double& p : row) p /= sum;
  }
  return std::nullopt;
}

}  // namespace rankwise::detail
