#pragma once

#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/core/control.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/polytope/sample.hpp"

namespace rankwise::detail {

RANKWISE_INLINE void validate(const SmaaOptions& options) {
  if (options.samples) require_sample_count(*options.samples);
  if (!(options.precision >= 5e-5 && options.precision <= 1)) {
    refuse("the precision must be from 0.00005 to 1, not ", options.precision);
  }
  if (!(options.indifference >= 0 && options.indifference < 1)) {
    refuse("the indifference threshold must be from 0 to below 1, not ", options.indifference);
  }
  if (options.ranks.value_or(1) < 1) refuse("the number of ranks to keep must be at least 1");
  if (options.prior && (options.prior == Prior::given) != (options.parameter_draws.size() > 0)) {
    refuse("the prior 'given' goes with parameter_draws, and no other does");
  }
}

}  // namespace rankwise::detail
