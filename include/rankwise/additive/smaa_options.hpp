#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/core/error_model.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/core/prior.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise {

struct SmaaOptions {
  /// Sampling goes on until `max_error` is at most this. Halving it takes four times as long.
  double precision = 0.01;
  /// Draw this many samples instead. Under rank requirements a few more may be kept.
  std::optional<Index> samples = {};
  std::uint64_t seed = 1;
  /// Without it, default_prior() applies, or `given` if there are `parameter_draws`.
  std::optional<Prior> prior = {};
  /// One alternative beats another only if its value is greater by more than this.
  double indifference = 0;
  /// Rank only these, against each other and in this order. Time and memory go with the square of their
  /// number.
  Labels among = {};
  /// Keep the acceptabilities of only this many of the best ranks.
  std::optional<Index> ranks = {};
  /// Without the pairwise winning indices, large tables take far less time and memory.
  bool pairwise = true;
  /// Your own draws of θ, a row each, in place of the walk. Row s goes with the table's joint draw s.
  Matrix parameter_draws = {};
  /// How statements that may err do so. Your own draws are not weighed by them.
  ErrorModel errors = {};
  /// The widest vector instructions to use.
  SimdWidth simd = SimdWidth::widest;
  Control control = {};
  /// Rank all, but keep the indices of only this many: those that are first in the first draws, and then
  /// those with the best mean rank there. Time and memory then go with the length of the table, not its
  /// square.
  std::optional<Index> leaders = {};
  /// Multiplies the work allowed for chains to come to agree, which is some seconds.
  double warm_up_effort = 1;

  /// Throws if an option is out of its range, or contradicts another. Every method calls this first.
  void validate() const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/smaa_options.ipp"
#endif
