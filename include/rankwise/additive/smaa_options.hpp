#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/names.hpp"
#include "rankwise/polytope/sample.hpp"

namespace rankwise {

/// Which compatible functions count as equally likely.
enum class Prior {
  uniform,  ///< Uniform on θ. It favours criteria with more segments.
  weights,  ///< Uniform weights times uniform marginal shapes, given the statements.
  given,    ///< The user's own draws of θ.
};

constexpr std::string_view name_of(Prior prior) {
  return prior == Prior::uniform ? "uniform" : prior == Prior::weights ? "weights" : "given";
}

struct SmaaOptions {
  /// Sampling goes on until `max_error` is at most this. Halving it takes four times as long.
  double precision = 0.01;
  /// Draw this many samples instead. Under rank requirements a few more may be kept.
  std::optional<Index> samples = {};
  std::uint64_t seed = 1;
  /// Without it, `uniform`, or `weights` if an ordinal criterion has three or more levels: that is SMAA-O.
  /// With `parameter_draws` it is `given`.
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
  /// The widest vector instructions to use.
  SimdWidth simd = SimdWidth::widest;
  Control control = {};
};

namespace detail {

inline void validate(const SmaaOptions& options) {
  if (options.samples) require_sample_count(*options.samples);
  if (!(options.precision >= 5e-5 && options.precision <= 1)) {
    refuse("the precision must be from 0.00005 to 1, not ", options.precision);
  }
  if (!(options.indifference >= 0 && options.indifference < 1)) {
    refuse("the indifference threshold must be from 0 to below 1, not ", options.indifference);
  }
  if (options.ranks.value_or(1) < 1) refuse("the number of ranks to keep must be at least 1");
  if (options.prior && (options.prior == Prior::given) != (options.parameter_draws.size() > 0)) {
    refuse("the prior 'given' goes with parameter_draws, and no other does");
  }
}

}  // namespace detail
}  // namespace rankwise
