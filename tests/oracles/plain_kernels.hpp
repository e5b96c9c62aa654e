#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "rankwise/polytope/walk_kernel.hpp"

namespace rankwise::oracle {

/// One chain of a group from the centre, in double precision and on the same random bits.
inline Vector plain_walk(const Matrix& walls, double distance, const List<Index>& sweep,
                         const detail::ChainGroup& group, int lane, Index sweeps) {
  const auto word = [&](int k) { return group.generator[k].lane[lane]; };
  std::uint32_t a = word(0), b = word(1), c = word(2), d = word(3);
  Vector x = Vector::Zero(walls.cols());
  Vector slacks = Vector::Constant(walls.rows(), distance);
  for (Index step = 0; step < sweeps * sweep.count(); ++step) {
    const Index axis = sweep[step % sweep.count()];
    double low = -infinity;
    double high = infinity;
    for (Index i = 0; i < walls.rows(); ++i) {
      if (walls(i, axis) > 0) high = std::min(high, slacks[i] / walls(i, axis));
      if (walls(i, axis) < 0) low = std::max(low, slacks[i] / walls(i, axis));
    }
    const double noise = static_cast<double>((a + d) >> 9) * 0x1p-23 - 0.5;
    const std::uint32_t shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 11);
    const double wanted = high + low + (high - low) * noise * double{detail::WalkKernel::noise_width};
    const double move = wanted > high ? 2 * high - wanted : wanted < low ? 2 * low - wanted : wanted;
    x[axis] += move;
    slacks -= move * walls.col(axis);
  }
  return x;
}

/// out = offset + matrix × in, one lane after another.
inline void plain_affine(const RowMatrix& matrix, const Vector& offset, const List<detail::Lanes<double>>& in,
                         List<detail::Lanes<double>>& out) {
  for (int l = 0; l < detail::lanes; ++l) {
    for (Index r = 0; r < matrix.rows(); ++r) {
      double sum = offset[r];
      for (Index j = 0; j < matrix.cols(); ++j) sum += matrix(r, j) * in[j].lane[l];
      out[r].lane[l] = sum;
    }
  }
}

}  // namespace rankwise::oracle
