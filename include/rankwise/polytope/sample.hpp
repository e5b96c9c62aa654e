#pragma once

#include <algorithm>
#include <cstdint>

#include "rankwise/detail/polytope/hit_and_run.hpp"
#include "rankwise/detail/polytope/sample.hpp"

namespace rankwise {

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
/// i % HitAndRun::chains. With several threads it is called at once for different chains.
template <class Consume>
SamplingSummary stream_samples(const Polytope& polytope, const SampleOptions& options,
                               const Consume& consume) {
  detail::require_sample_count(options.samples);
  if (options.thinning < 0) detail::refuse("the thinning cannot be negative");
  Watch watch{options.control};
  const WalkAxes course = walk_axes(polytope, nonempty_affine_hull(polytope));
  const RoundedBody& body = course.body;
  HitAndRun walk{course, options.seed, watch, options.simd};

  const RowMatrix axes = body.axes;
  const double placing = static_cast<double>(axes.rows()) * (0.5 + 0.02 * static_cast<double>(axes.cols()));
  SamplingSummary run{.dimension = body.dimension(),
                      .burn_in = walk.burn_in(),
                      .thinning = options.thinning > 0 ? options.thinning : walk.thinning(placing),
                      .seed = options.seed};
  const double per_draw = placing + walk.sweep_nanoseconds() * static_cast<double>(run.thinning);
  const Index per_round = HitAndRun::chains * (1 + static_cast<Index>(2e7 / per_draw) / HitAndRun::chains);
  while (run.samples < options.samples &&
         watch.keep_going("sampling", detail::share(run.samples, options.samples))) {
    const Index end = std::min(run.samples + per_round, options.samples);
    const double work = per_draw * static_cast<double>(end - run.samples);
    detail::parallel_for(
        HitAndRun::groups, detail::threads_worth_starting(watch.threads(), work), [&](Index group) {
          HitAndRun::Block block(axes.rows());
          for (Index first = run.samples + group * detail::lanes; first < end; first += HitAndRun::chains) {
            walk.advance(group, run.thinning);
            walk.place(group, axes, body.centre, block);
            consume(first,
                    DrawBlock{block[0].lane, std::min<Index>(detail::lanes, end - first), axes.rows()});
          }
        });
    run.samples = end;
  }
  run.stopped = watch.stopped();
  return run;
}

struct Samples : SamplingSummary {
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
