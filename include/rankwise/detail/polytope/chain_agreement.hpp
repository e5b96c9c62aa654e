#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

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
  if (!(variance > tolerance::tie * mean * mean)) return {};
  const double within = std::max(variance - between / chains, tolerance::tie * variance);
  between /= chains - 1;
  return {n * between / variance, std::sqrt((within + between) / (within * n / (n - 1)))};
}

}  // namespace rankwise::detail
