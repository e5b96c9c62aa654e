#pragma once

#include "rankwise/lp/model.hpp"

namespace rankwise::detail {

/// How fast a row changes along one column of `basis`.
inline double along(const lp::Terms& terms, const Matrix& basis, Index column) {
  double rate = 0;
  for (const auto& [j, coefficient] : terms) rate += coefficient * basis(j, column);
  return rate;
}

/// A row's coefficients in the coordinates of `basis`.
inline Vector along(const lp::Terms& terms, const Matrix& basis) {
  Vector projected(basis.cols());
  for (Index k = 0; k < basis.cols(); ++k) projected[k] = along(terms, basis, k);
  return projected;
}

}  // namespace rankwise::detail
