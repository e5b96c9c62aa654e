#pragma once

#include <memory>

#include "rankwise/detail/polytope/chains.hpp"

namespace rankwise::detail {

/// Thousands of noisy claims leave a posterior that is nearly normal, and make each step dear. A Student
/// distribution, fitted to chains that agree, then proposes whole points, and Metropolis's rule keeps the
/// target exact. One evaluation of the likelihood does the work of several sweeps.
///
/// Null if the target is of another kind, or if too few proposals are taken. The chains have then only moved
/// on.
std::unique_ptr<Walk> fitted_jumps(const Target& target, Chains& chains, WalkContext& context);

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/fitted_jumps.ipp"
#endif
