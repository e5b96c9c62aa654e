#pragma once

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// out[r] = offset[r] + Σ_j matrix[r][j] × in[j], in every lane. The matrix is row-major.
/// Equal rows give bit-equal results, which is how ties on paper stay ties.
struct AffineKernel {
  const double* matrix;
  const double* offset;
  Index rows;
  Index columns;
  const Lanes<double>* in;
  Lanes<double>* out;

  template <class V>
  [[gnu::always_inline]] void run() const {
    constexpr int across = 4;
    for (int first = 0; first < lanes; first += across * V::doubles) {
      for (Index r = 0; r < rows; r += 2) {
        const Index pair[2] = {r, std::min(r + 1, rows - 1)};
        typename V::Doubles sum[2][across] = {};
        for (Index j = 0; j < columns; ++j) {
          const double upper = matrix[pair[0] * columns + j];
          const double lower = matrix[pair[1] * columns + j];
#pragma GCC unroll 4
          for (int v = 0; v < across; ++v) {
            typename V::Doubles x;
            load(x, &in[j].lane[first + v * V::doubles]);
            sum[0][v] += upper * x;
            sum[1][v] += lower * x;
          }
        }
#pragma GCC unroll 8
        for (int k = 0; k < 2 * across; ++k) {
          sum[k / across][k % across] += offset[pair[k / across]];
          store(&out[pair[k / across]].lane[first + k % across * V::doubles], sum[k / across][k % across]);
        }
      }
    }
  }
};

}  // namespace rankwise::detail
