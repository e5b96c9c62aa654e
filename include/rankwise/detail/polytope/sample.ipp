#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/affine_kernel.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/hit_and_run.hpp"
#include "rankwise/polytope/sample.hpp"

namespace rankwise::detail {

static_assert(sampler_chains == chain_count);

inline void require_sample_count(Index samples) {
  if (samples < 1) refuse("the number of samples must be at least 1, not ", samples);
  limits::require(samples, limits::samples, "samples");
}

}  // namespace rankwise::detail

namespace rankwise {

RANKWISE_INLINE SamplingSummary stream_samples(const Polytope& polytope, const SampleOptions& options,
                                               const std::function<void(Index, const DrawBlock&)>& consume) {
  constexpr double round_nanoseconds = 2e7;
  detail::require_sample_count(options.samples);
  if (options.thinning < 0) detail::refuse("the thinning cannot be negative");
  Watch watch{options.control};
  const detail::WalkAxes course = detail::walk_axes(polytope, nonempty_affine_hull(polytope));
  const detail::RoundedBody& body = course.body;
  detail::HitAndRun walk{course, options.seed, watch, options.simd};

  const RowMatrix axes = body.axes;
  const double placing = static_cast<double>(axes.rows()) * (0.5 + 0.02 * static_cast<double>(axes.cols()));
  const double per_draw =
      placing + (options.thinning > 0 ? walk.thin_by(options.thinning) : walk.plan(placing));
  SamplingSummary run{.dimension = body.dimension(),
                      .burn_in = walk.burn_in(),
                      .thinning = walk.thinning(),
                      .seed = options.seed};
  const Index per_round =
      sampler_chains * (1 + static_cast<Index>(round_nanoseconds / per_draw) / sampler_chains);
  while (run.samples < options.samples &&
         watch.keep_going("sampling", detail::share(run.samples, options.samples))) {
    const Index end = std::min(run.samples + per_round, options.samples);
    const double work = per_draw * static_cast<double>(end - run.samples);
    detail::parallel_for(
        detail::chain_groups, detail::threads_worth_starting(watch.threads(), work), [&](Index group) {
          detail::Block positions(axes.cols());
          detail::Block points(axes.rows());
          for (Index first = run.samples + group * detail::lanes; first < end; first += sampler_chains) {
            walk.draw(group, first, positions);
            detail::run_vectorised(
                options.simd, detail::AffineKernel{axes.data(), body.centre.data(), axes.rows(), axes.cols(),
                                                   positions.data(), points.data()});
            consume(first,
                    DrawBlock{points[0].lane, std::min<Index>(detail::lanes, end - first), axes.rows()});
          }
        });
    run.samples = end;
  }
  run.stopped = watch.stopped();
  return run;
}

RANKWISE_INLINE Samples sample(const Polytope& polytope, const SampleOptions& options) {
  detail::require_sample_count(options.samples);
  limits::require(options.samples, 10 * limits::matrix_cells / polytope.coordinates(), "samples to store");
  Matrix points(options.samples, polytope.coordinates());
  const SamplingSummary run = stream_samples(polytope, options, [&](Index first, const DrawBlock& block) {
    points.middleRows(first, block.rows()) = block;
  });
  if (run.samples < options.samples) points = Matrix{points.topRows(run.samples)};
  const Diagnostics diagnostics = diagnose(points, sampler_chains);
  return {run, std::move(points), diagnostics};
}

}  // namespace rankwise
