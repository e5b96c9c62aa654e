#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/types.hpp"

namespace rankwise {

/// How well independent chains of equal length agree on one quantity.
struct ChainAgreement {
  /// How many times the variance of a mean exceeds that of independent draws: the autocorrelation time.
  double inflation = 1;
  /// Gelman and Rubin's ratio of the pooled spread to the spread within a chain. Near 1 is good.
  double r_hat = 1;
};

/// From each chain's sum of a quantity, the sum of its squares over all chains, and a chain's length.
/// With many chains, the spread of their means measures autocorrelation at every lag at once.
template <class Sums>
ChainAgreement chain_agreement(const Sums& chain_sums, double sum_of_squares, Index length) {
  const auto n = static_cast<double>(length);
  const auto chains = static_cast<double>(std::ssize(chain_sums));
  if (length < 2 || chains < 2) return {};
  double mean = 0;
  for (const auto sum : chain_sums) mean += static_cast<double>(sum) / (n * chains);
  double between = 0;
  for (const auto sum : chain_sums) between += std::pow(static_cast<double>(sum) / n - mean, 2);
  const double variance = sum_of_squares / (n * chains) - mean * mean;
  if (!(variance > 1e-12 * mean * mean)) return {};
  const double within = std::max(variance - between / chains, 1e-12 * variance);
  between /= chains - 1;
  return {n * between / variance, std::sqrt((within + between) / (within * n / (n - 1)))};
}

/// How far a sampler's draws can be trusted. See ChainAgreement.
struct Diagnostics {
  double effective_samples = 0;  ///< The least over all coordinates.
  double r_hat = 1;              ///< The greatest over all coordinates.
};

/// Diagnoses draws stored a row each, where row i belongs to chain i % chains.
Diagnostics diagnose(const Matrix& draws, Index chains);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/diagnostics.ipp"
#endif
