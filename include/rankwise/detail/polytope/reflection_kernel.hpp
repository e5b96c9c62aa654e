#pragma once

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// Some steps of a SignSearch, in single precision. Each column of floats is padded to whole vectors of any
/// width.
struct ReflectionKernel {
  static constexpr Index padding = 16;
  static constexpr float over_relaxation = 1.6F;

  const float*
      by_facet;          ///< The orthonormal map from coordinates to distances, with a column for each facet.
  const float* by_axis;  ///< Its transpose.
  Index facets;
  Index axes;
  const float* function;  ///< Its coefficients, negated.
  float* state;
  float* mirrored;   ///< |state| on entry and on return.
  float* residual;   ///< Coordinates of a point towards which the function falls.
  float* distances;  ///< From that point to the facets.
  float* mix;
  Index steps;

  static Index padded(Index count) { return ceil_div(count, padding) * padding; }

  template <class V>
  [[gnu::always_inline]] void run() const {
    using Floats = typename V::Floats;
    for (Index step = 0; step < steps; ++step) {
      for (Index k = 0; k < axes; k += V::floats) {
        Floats sum;
        load(sum, function + k);
        add_product(sum, by_facet + k, padded(axes), mirrored, facets);
        store(residual + k, sum);
      }
      for (Index i = 0; i < facets; i += V::floats) {
        Floats distance = {};
        Floats z;
        add_product(distance, by_axis + i, padded(facets), residual, axes);
        load(z, state + i);
        const Floats equal = (z < 0 ? -z : z) - distance;
        z += over_relaxation * (equal - (z < 0 ? Floats{} : z));
        store(distances + i, distance);
        store(mix + i, equal);
        store(state + i, z);
        store(mirrored + i, z < 0 ? -z : z);
      }
    }
  }

  /// Four sums at a time hide the latency. The padding absorbs the last columns.
  template <class Floats>
  [[gnu::always_inline]] static void add_product(Floats& total, const float* columns, Index stride,
                                                 const float* factors, Index count) {
    Floats sums[4] = {total};
    for (Index j = 0; j < count; j += 4) {
#pragma GCC unroll 4
      for (int part = 0; part < 4; ++part) {
        Floats column;
        load(column, columns + (j + part) * stride);
        sums[part] += factors[j + part] * column;
      }
    }
    total = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }
};

}  // namespace rankwise::detail
