#pragma once

#include <cmath>

#include "rankwise/detail/polytope/hit_and_run.hpp"
#include "rankwise/detail/risk/sample_information.hpp"
#include "rankwise/polytope/diagnostics.hpp"

namespace rankwise::detail {

/// The standard error of a mean over SMAA's draws, from the spread between parts that are independent.
/// Those are the chains. Where draws were dropped or are the user's own, the chain of each is not known, and
/// long runs of consecutive draws stand in.
inline double error_of_walk(const Vector& each, bool by_chain) {
  constexpr Index runs = 16;
  const Index length = each.size() / runs;
  const Matrix dealt = by_chain
                           ? Matrix{each}
                           : Matrix{each.head(runs * length).reshaped(length, runs).transpose().reshaped()};
  const double effective = diagnose(dealt, by_chain ? HitAndRun::chains : runs).effective_samples;
  return error_if_independent(each) *
         (effective > 0 ? std::sqrt(static_cast<double>(dealt.rows()) / effective) : 1);
}

}  // namespace rankwise::detail
