#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/polytope/volume.hpp"

namespace rankwise {

/// The share of the model's value functions that agree with the statements: how much they leave open. It is
/// a share of θ's volume, which is their probability under the `uniform` prior. An equality makes it 0.
template <class = void>
VolumeShare volume_share(const CompatibleSet& set, const VolumeOptions& options = {}) {
  const AdditiveProblem& problem = set.problem();
  if (!problem.rank_rows().empty()) {
    detail::refuse(problem.statements().describe(problem.rank_rows().front().statement),
                   ": the volume share needs a convex set, and a rank requirement does not leave one");
  }
  return volume_share(set.polytope(), problem.model_polytope(), options);
}

}  // namespace rankwise
