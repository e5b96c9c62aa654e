#pragma once

#include <initializer_list>

#include "rankwise/core/types.hpp"

namespace rankwise::test {

/// The largest difference between the entries of two matrices or vectors of one shape.
inline double distance(const Matrix& found, const Matrix& expected) {
  if (found.rows() != expected.rows() || found.cols() != expected.cols() || found.hasNaN()) return infinity;
  return (found - expected).lpNorm<Eigen::Infinity>();
}

inline Vector vector_of(const List<double>& entries) {
  return Eigen::Map<const Vector>{entries.data(), entries.count()};
}

}  // namespace rankwise::test
