#pragma once

#include <cstdint>

#include "rankwise/polytope/sample.hpp"
#include "rankwise/polytope/volume_result.hpp"

namespace rankwise::limits {

/// Each holds about a quarter of the one before, so shares down to about 1e-150 are within reach.
inline constexpr Index nested_sets = 250;

}  // namespace rankwise::limits

namespace rankwise {

struct VolumeOptions {
  /// Sampling goes on until `relative_error` is at most this. Halving it takes four times as long.
  double precision = 0.02;
  std::uint64_t seed = 1;
  SimdWidth simd = SimdWidth::widest;
  Control control = {};

  /// Throws if the precision is out of its range.
  void validate() const;
};

/// The share of the volume of `whole`, within its affine hull, that also lies in `part`. It is a product of
/// ratios between nested sets, so the work grows only with the square of the share's logarithm.
///
///     Polytope ordered{3};
///     ordered.add_at_least({{0, 1}, {1, -1}}, 0);
///     const VolumeShare half = volume_share(ordered, Polytope::simplex(3));
VolumeShare volume_share(const Polytope& part, const Polytope& whole, const VolumeOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/volume.ipp"
#endif
