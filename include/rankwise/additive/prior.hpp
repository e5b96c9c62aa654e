#pragma once

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/prior.hpp"

namespace rankwise {

/// The prior of every method that is given none. It is `weights` if the model is a sum of marginal functions,
/// and `uniform` for any other, such as Choquet.
inline Prior default_prior(const AdditiveProblem& problem) {
  return problem.has_marginals() ? Prior::weights : Prior::uniform;
}

}  // namespace rankwise
