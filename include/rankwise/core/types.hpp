#pragma once

#include <Eigen/Core>
#include <limits>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/same_flags.hpp"

namespace rankwise {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using RowMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// What counts as zero in a quantity scaled to about 1. It absorbs rounding, and never stands in for
/// "strictly".
inline constexpr double rounding_tolerance = 1e-9;

}  // namespace rankwise
