#pragma once

#include <cmath>

#include "rankwise/core/claims.hpp"

namespace rankwise {

/// What is believed, before anything is said, of how a person errs. It applies to statements that may err.
///
/// A person's *sharpness* says how small a gap in value they can tell: at a sharpness of 50, they judge a gap
/// of 0.02 rightly 73 times in 100. Their *slip rate* is the chance of saying the opposite of what they mean,
/// however clear the case. Both are learned along with the value function.
struct ErrorModel {
  /// The sharpness is uniform in its logarithm between these. Make them equal if it is known.
  double least_sharpness = 5;
  double most_sharpness = 2000;
  /// The slip rate has the beta distribution with this mean and a first parameter of 1, cut off at a half. At
  /// 0, nobody slips.
  double mean_slip_rate = 0.1;
  /// From 0 to 1. Sharp people are likelier: the density of the sharpness's logarithm goes with this power of
  /// it.
  double sharpness_tilt = 0;

  /// Nobody means an indifference more exactly than this.
  static constexpr double sharpest_indifference = 100;
  /// A stated ratio of weights misses its logarithm by logistic noise, whose sharpness is uniform in its
  /// logarithm between these: from a factor of about 2 down to about 3%.
  static constexpr double least_ratio_sharpness = 2.5;
  static constexpr double most_ratio_sharpness = 60;
};

/// The chance that a person prefers an alternative that leads by `gap`, which may be negative.
inline double chance_of_statement(double gap, double sharpness, double slip_rate) {
  return slip_rate + (1 - 2 * slip_rate) / (1 + std::exp(-sharpness * gap));
}

/// The same for any comparison. For an indifference it is a density, by which draws can be weighed.
inline double chance_of_statement(Sense sense, double gap, double sharpness, double slip_rate) {
  if (sense != Sense::equal) return chance_of_statement(gap, sharpness, slip_rate);
  const double blunted = 1 / (1 / sharpness + 1 / ErrorModel::sharpest_indifference);
  const double tail = std::exp(-blunted * std::abs(gap));
  return slip_rate + (1 - slip_rate) * blunted * tail / ((1 + tail) * (1 + tail));
}

}  // namespace rankwise
