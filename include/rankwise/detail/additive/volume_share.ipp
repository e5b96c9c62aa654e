#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/volume_share.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/polytope/volume.hpp"

namespace rankwise {

RANKWISE_INLINE VolumeShare volume_share(const CompatibleSet& set, const VolumeOptions& options,
                                         std::optional<Prior>) {
  const AdditiveProblem& problem = set.problem();
  if (!problem.rank_rows().empty()) {
    detail::refuse(problem.statements().describe(problem.rank_rows().front().statement),
                   ": the volume share needs a convex set, and a rank requirement does not leave one");
  }
  return volume_share(set.polytope(), problem.model_polytope(), options);
}

}  // namespace rankwise
