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

/// Each column moves one free coordinate by 1, and the pivots with it. Unlike an orthogonal basis, that keeps
/// bounds sparse. Coordinates with the largest entries become the pivots. Dependent rows are removed.
inline Matrix null_space(Matrix& rows) {
  if (rows.rows() == 0) return Matrix::Identity(rows.cols(), rows.cols());
  Eigen::FullPivLU<Matrix> lu{rows};
  lu.setThreshold(rounding_tolerance);
  rows = Matrix{Matrix{lu.permutationP() * rows}.topRows(lu.rank())};
  return lu.dimensionOfKernel() == 0 ? Matrix(rows.cols(), 0) : Matrix{lu.kernel()};
}

}  // namespace rankwise::detail
