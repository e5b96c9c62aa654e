#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/additive/errors_result.hpp"
#include "rankwise/core/control.hpp"
#include "rankwise/core/prior.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise {

/// The indices that smaa() estimates, and their error. Under SmaaOptions::among or `leaders`, alternatives
/// are counted within the labels of `rank_acceptability`.
struct [[nodiscard]] Smaa {
  RankAcceptability rank_acceptability;  ///< (a, rank − 1): the probability that a has that rank.
  PairwiseWinning pairwise_winning;      ///< (a, b): the probability that a is strictly better than b.
  Labels criteria;
  Vector mean_weights;
  /// The mean θ, in the problem's parameters: AdditiveProblem::valuation() makes the mean function of it. It
  /// meets every statement but a rank requirement. It is empty if there are no samples.
  Vector mean_parameters;
  /// The mean weights among the draws in which an alternative is first. Absent if it never is.
  List<std::optional<Vector>> central_weights;
  /// The probability that an alternative is first at its central weights, over the uncertain cells.
  List<std::optional<double>> confidence;
  /// It is there if some statement may err, and there are samples.
  std::optional<EstimatedErrors> errors;
  Prior prior = Prior::weights;
  std::uint64_t seed = 0;
  Index samples = 0;
  /// How many independent draws would be as precise.
  double effective_samples = 0;
  /// The largest 95% half-width of any entry of the two matrices, allowing for autocorrelation.
  double max_error = 1;
  Index dimension = 0;  ///< Of the compatible set.
  /// The work limit means that `precision` was out of reach. `max_error` is then what was reached, or 1 if
  /// the draws, though compatible, are not known to follow the prior. Where the statements order the whole
  /// table, it is 0 even so, and only the mean and central weights are rough.
  Stopped stopped = Stopped::no;
  /// The alternatives that took part in the ranks, but whose indices were not kept: see SmaaOptions::leaders.
  Index trailing = 0;

  /// The alternatives that were ranked against each other.
  Index competitors() const { return rank_acceptability.alternatives.count() + trailing; }
};

}  // namespace rankwise
