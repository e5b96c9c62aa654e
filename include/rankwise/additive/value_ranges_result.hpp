#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rankwise/core/control.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise {

/// What the compatible functions and the uncertain cells allow each alternative and each weight to be.
///
/// Ranges include their ends, even where a strict statement only lets a value come arbitrarily close. A
/// normal or lognormal cell has no end, so a value or a regret can be infinite.
struct [[nodiscard]] ValueRanges {
  Labels alternatives;
  List<Interval> values;
  /// One for each of `criteria`.
  List<Interval> weights;
  /// The most by which another alternative can be better.
  Vector max_regret;
  /// Whether it is first, perhaps tied, under some compatible function. It is absent if the run was stopped
  /// before that was known.
  List<std::optional<bool>> potentially_optimal;
  /// If the run was stopped, ranges and regrets may be too wide, but never too narrow.
  Stopped stopped = Stopped::no;
  Labels criteria = {};
  /// The maximum regret in expected value. It is there where RobustRelations::on_average is.
  std::optional<Vector> max_regret_on_average = {};

  /// The alternative of least maximum regret. The regret on average decides between equal or infinite ones.
  Index minimax_regret() const;

  /// The same by name. Each throws if the name is unknown.
  Interval value_of(std::string_view alternative) const { return values[index_of(alternative)]; }
  double max_regret_of(std::string_view alternative) const { return max_regret[index_of(alternative)]; }
  Interval weight_of(std::string_view criterion) const {
    return weights[Names{"criterion", criteria}.index_of(criterion)];
  }
  /// An alternative's place in the lists.
  Index index_of(std::string_view name) const { return Names{"alternative", alternatives}.index_of(name); }
};

/// A marginal value function's least and greatest value at each breakpoint, from the worst to the best.
struct [[nodiscard]] MarginalBand {
  std::string criterion;
  List<double> breakpoints;
  List<Interval> values;
  /// If the run was stopped, the band may be too wide, but never too narrow.
  Stopped stopped = Stopped::no;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/value_ranges_result.ipp"
#endif
