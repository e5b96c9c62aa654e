#pragma once

#include <cstdint>
#include <functional>

#include "rankwise/core/control.hpp"
#include "rankwise/detail/simd.hpp"
#include "rankwise/polytope/diagnostics.hpp"
#include "rankwise/polytope/polytope.hpp"

namespace rankwise {

/// The sampler always runs this many independent chains, so its draws depend on the seed and not on the
/// threads.
inline constexpr Index sampler_chains = 256;

struct SampleOptions {
  Index samples = 10'000;
  std::uint64_t seed = 1;
  /// Sweeps over all coordinates between draws. 0 chooses the number that makes an effective sample cheapest.
  Index thinning = 0;
  /// The widest vector instructions to use.
  SimdWidth simd = SimdWidth::widest;
  Control control = {};
};

/// How a run of the sampler went, without its draws.
struct SamplingSummary {
  Index samples = 0;    ///< Fewer than were asked for if the run was stopped.
  Index dimension = 0;  ///< Of the polytope's affine hull.
  Index burn_in = 0;    ///< In sweeps.
  Index thinning = 1;
  std::uint64_t seed = 0;
  Stopped stopped = Stopped::no;
};

/// Up to 32 draws, a row each, valid during the call that receives them.
using DrawBlock = Eigen::Map<const Matrix, Eigen::Unaligned, Eigen::OuterStride<detail::lanes>>;

/// Uniform draws from a bounded polytope, within its affine hull, in constant memory. Throws if the polytope
/// is empty or unbounded. consume(first, block) gets the draws numbered from `first`; draw i comes from chain
/// i % sampler_chains. With several threads it is called at once for different chains.
SamplingSummary stream_samples(const Polytope& polytope, const SampleOptions& options,
                               const std::function<void(Index, const DrawBlock&)>& consume);

struct [[nodiscard]] Samples : SamplingSummary {
  Matrix points;  ///< A row for each draw.
  Diagnostics diagnostics;
};

/// The same draws, stored and diagnosed.
///
///     const Samples drawn = sample(Polytope::simplex(3), {.samples = 100'000, .seed = 7});
Samples sample(const Polytope& polytope, const SampleOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/sample.ipp"
#endif
