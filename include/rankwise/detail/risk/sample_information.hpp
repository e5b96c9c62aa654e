#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "rankwise/core/error.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise::detail {

inline Index best_on_average(const Matrix& benefits) {
  if (benefits.rows() < 2 || benefits.cols() < 1)
    refuse("the value of information needs an action and at least two draws");
  const Vector totals = benefits.colwise().sum();
  if (!totals.allFinite()) refuse("a benefit is not a finite number");
  return std::ranges::max_element(totals.data(), totals.data() + totals.size()) - totals.data();
}

/// The standard error of the mean of one number from each draw.
using StandardError = std::function<double(const Vector&)>;

inline double error_if_independent(const Vector& each) {
  const auto count = static_cast<double>(each.size());
  return std::sqrt((each.array() - each.mean()).square().sum() / (count - 1) / count);
}

/// What each draw's best action gains over the one that is best on average.
inline Vector gains_over(Index best, const Matrix& benefits) {
  Vector highest = benefits.col(0);
  for (Index a = 1; a < benefits.cols(); ++a) highest = highest.cwiseMax(benefits.col(a));
  return highest - benefits.col(best);
}

}  // namespace rankwise::detail
