#pragma once

#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/core/limits.hpp"
#include "rankwise/detail/config.hpp"

namespace rankwise {

RANKWISE_INLINE void SmaaOptions::validate() const {
  constexpr double finest_precision = 5e-5;  // Any finer would need more than limits::samples draws.
  if (samples.value_or(1) < 1) detail::refuse("the number of samples must be at least 1, not ", *samples);
  limits::require(samples.value_or(1), limits::samples, "samples");
  if (!(precision >= finest_precision && precision <= 1))
    detail::refuse("the precision must be from 0.00005 to 1, not ", precision);
  if (!(indifference >= 0 && indifference < 1))
    detail::refuse("the indifference threshold must be from 0 to below 1, not ", indifference);
  if (ranks.value_or(1) < 1) detail::refuse("the number of ranks to keep must be at least 1");
  if (leaders.value_or(1) < 1) detail::refuse("the number of leaders to keep must be at least 1");
  if (!(warm_up_effort > 0)) detail::refuse("the warm-up effort must be more than 0, not ", warm_up_effort);
  constexpr double sharpest = 1e5;  // Single precision could not tell gaps any finer.
  if (!(errors.least_sharpness >= 1 / sharpest && errors.least_sharpness <= errors.most_sharpness &&
        errors.most_sharpness <= sharpest))
    detail::refuse("the least and the most sharpness must be in order, and from 0.00001 to 100000");
  if (!(errors.mean_slip_rate >= 0 && errors.mean_slip_rate <= 0.5))
    detail::refuse("the mean slip rate must be from 0 to 0.5, not ", errors.mean_slip_rate);
  if (!(errors.sharpness_tilt >= 0 && errors.sharpness_tilt <= 1))
    detail::refuse("the sharpness tilt must be from 0 to 1, not ", errors.sharpness_tilt);
  if (prior && (prior == Prior::given) != (parameter_draws.size() > 0))
    detail::refuse("the prior 'given' goes with parameter_draws, and no other does");
}

}  // namespace rankwise
