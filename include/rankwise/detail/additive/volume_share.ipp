#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/volume_share.hpp"
#include "rankwise/detail/additive/capacity_walk.hpp"
#include "rankwise/detail/additive/posterior.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/prior_share.hpp"

namespace rankwise {

RANKWISE_INLINE VolumeShare volume_share(const CompatibleSet& set, const VolumeOptions& options,
                                         std::optional<Prior> prior) {
  const AdditiveProblem& problem = set.problem();
  if (!problem.rank_rows().empty()) {
    detail::refuse(problem.statements().describe(problem.rank_rows().front().statement),
                   ": the volume share needs a convex set, and a rank requirement does not leave one");
  }
  if (prior == Prior::given)
    detail::refuse("the volume share needs the prior 'weights' or 'uniform', not given draws");
  prior = detail::prior_for(problem, prior);
  // A flat set has no share under any prior.
  const bool is_by_volume = prior == Prior::uniform || detail::weights_prior_is_uniform(set) ||
                            set.dimension() < problem.parameters() - 1;
  const auto measured = [&](const Polytope& polytope) {
    return detail::has_overlaps(problem) ? detail::without_overlaps(polytope, problem.feature_map())
                                         : polytope;
  };
  VolumeShare found =
      is_by_volume ? volume_share(measured(set.polytope()), measured(problem.model_polytope()), options)
                   : detail::prior_share(detail::weights_space(set).target, options);
  if (!is_by_volume) found.dimension = found.whole_dimension = set.dimension();
  found.prior = *prior;
  return found;
}

}  // namespace rankwise
