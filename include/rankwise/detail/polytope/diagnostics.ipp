#pragma once

#include <algorithm>

#include "rankwise/core/error.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/polytope/chain_agreement.hpp"
#include "rankwise/polytope/diagnostics.hpp"

namespace rankwise {

RANKWISE_INLINE Diagnostics diagnose(const Matrix& draws, Index chains) {
  if (chains < 1) detail::refuse("diagnostics need at least one chain");
  const Index length = draws.rows() / chains;
  double inflation = 0;
  double r_hat = 1;
  for (Index j = 0; j < draws.cols() && length > 0; ++j) {
    Vector sums = Vector::Zero(chains);
    Vector squares = Vector::Zero(chains);
    for (Index t = 0; t < length; ++t) {
      const auto centred = draws.col(j).segment(t * chains, chains).array() - draws(0, j);
      sums.array() += centred;
      squares.array() += centred.square();
    }
    const detail::ChainAgreement agreement = detail::chain_agreement(sums, squares.sum(), length);
    inflation = std::max(inflation, agreement.inflation);
    r_hat = std::max(r_hat, agreement.r_hat);
  }
  // Over-relaxed draws can beat independent ones on a mean, but not on everything, so they never count for
  // more.
  return {static_cast<double>(draws.rows()) / std::max(inflation, 1.0), r_hat};
}

}  // namespace rankwise
