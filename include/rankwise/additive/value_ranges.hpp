#pragma once

#include "rankwise/additive/robust_relations.hpp"
#include "rankwise/additive/value_ranges_result.hpp"

namespace rankwise {

/// The ranges of values and weights, each alternative's maximum regret, and who can be first, over all
/// compatible functions and all values of the uncertain cells.
///
///     const ValueRanges ranges = value_ranges(set);
///     std::cout << ranges.weight_of("price").high << ' ' << ranges.alternatives[ranges.minimax_regret()];
///
/// `robust` may come from a stopped run. Throws InputError if it is not the relations of the same set.
ValueRanges value_ranges(const CompatibleSet& set, const RobustRelations& robust,
                         const RobustOptions& options = {});

/// The same, after working out the relations in at most half of the time.
ValueRanges value_ranges(const CompatibleSet& set, const RobustOptions& options = {});

/// The same two for any view of a set.
ValueRanges value_ranges(const View& view, const RobustRelations& robust, const RobustOptions& options = {});
ValueRanges value_ranges(const View& view, const RobustOptions& options = {});

/// The band within which each criterion's marginal value function lies. Each breakpoint takes two linear
/// programs. A band that a stopped run left too wide says so.
[[nodiscard]] List<MarginalBand> marginal_bands(const CompatibleSet& set, const RobustOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/value_ranges.ipp"
#endif
