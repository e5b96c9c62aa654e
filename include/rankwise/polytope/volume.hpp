#pragma once

#include <cstdint>

#include "rankwise/polytope/sample.hpp"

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
};

struct VolumeShare {
  double share = 0;
  /// The 95% half-width of the share's logarithm: 0.02 is about 2% either way. It is 0 for an exact share,
  /// and infinite if the run stopped before it reached the part; `share` is then that of a set around it.
  double relative_error = 0;
  double low = 0;  ///< The 95% interval.
  double high = 0;
  /// The part has fewer dimensions than the whole, or is empty, so its share is exactly 0.
  bool flat = false;
  Index dimension = 0;  ///< Of the part; -1 if it is empty.
  Index whole_dimension = 0;
  Index sets = 0;  ///< The nested sets that were sampled.
  Index samples = 0;
  std::uint64_t seed = 0;
  Stopped stopped = Stopped::no;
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
