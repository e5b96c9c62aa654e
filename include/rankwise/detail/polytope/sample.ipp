#pragma once

#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/hit_and_run.hpp"
#include "rankwise/polytope/sample.hpp"

namespace rankwise {

RANKWISE_INLINE Samples sample(const Polytope& polytope, const SampleOptions& options) {
  detail::require_sample_count(options.samples);
  limits::require(options.samples, 10 * limits::matrix_cells / polytope.coordinates(), "samples to store");
  Matrix points(options.samples, polytope.coordinates());
  const SamplingSummary run = stream_samples(polytope, options, [&](Index first, const DrawBlock& block) {
    points.middleRows(first, block.rows()) = block;
  });
  if (run.samples < options.samples) points = Matrix{points.topRows(run.samples)};
  const Diagnostics diagnostics = diagnose(points, HitAndRun::chains);
  return {run, std::move(points), diagnostics};
}

}  // namespace rankwise
