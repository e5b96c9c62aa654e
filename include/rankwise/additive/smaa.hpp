#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/smaa_options.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise {

/// The indices that smaa() estimates, and their error. Alternatives are counted within SmaaOptions::among,
/// if that is given.
struct Smaa {
  RankAcceptability rank_acceptability;  ///< (a, rank − 1): the probability that a has that rank.
  PairwiseWinning pairwise_winning;      ///< (a, b): the probability that a is strictly better than b.
  Labels criteria;
  Vector mean_weights;
  /// The mean weights among the draws in which an alternative is first. Absent if it never is.
  List<std::optional<Vector>> central_weights;
  /// The probability that an alternative is first at its central weights, over the uncertain cells.
  List<std::optional<double>> confidence;
  Prior prior = Prior::uniform;
  std::uint64_t seed = 0;
  Index samples = 0;
  /// How many independent draws would be as precise.
  double effective_samples = 0;
  /// The largest 95% half-width of any entry of the two matrices, allowing for autocorrelation.
  double max_error = 1;
  Index dimension = 0;  ///< Of the compatible set.
  /// The work limit means that hardly any draw meets the rank requirements, or that `precision` needs more
  /// than limits::samples draws.
  Stopped stopped = Stopped::no;
};

/// Stochastic multicriteria acceptability analysis: how probable each rank and each pairwise win is, over the
/// compatible functions and the uncertain cells. Draws are counted as they come and never stored.
Smaa smaa(const CompatibleSet& set, const SmaaOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/smaa.ipp"
#endif
