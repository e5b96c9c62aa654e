#pragma once

#include <Eigen/LU>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/null_space.hpp"

namespace rankwise::detail {

inline Eigen::FullPivLU<Matrix> decompose_and_thin(Matrix& rows) {
  Eigen::FullPivLU<Matrix> lu{rows};
  lu.setThreshold(rounding_tolerance);
  rows = Matrix{Matrix{lu.permutationP() * rows}.topRows(lu.rank())};
  return lu;
}

RANKWISE_INLINE void keep_independent_rows(Matrix& rows) {
  if (rows.rows() > 0) decompose_and_thin(rows);
}

RANKWISE_INLINE Matrix null_space(Matrix& rows) {
  if (rows.rows() == 0) return Matrix::Identity(rows.cols(), rows.cols());
  const Eigen::FullPivLU<Matrix> lu = decompose_and_thin(rows);
  return lu.dimensionOfKernel() == 0 ? Matrix(rows.cols(), 0) : Matrix{lu.kernel()};
}

}  // namespace rankwise::detail
