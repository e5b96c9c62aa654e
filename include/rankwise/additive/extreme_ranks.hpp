#pragma once

#include <cstdint>

#include "rankwise/additive/extreme_ranks_result.hpp"
#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

/// The options of extreme_ranks().
struct ExtremeRankOptions {
  /// Linear programs and nodes for each rank. Finding one is NP-hard.
  std::int64_t work_limit = no_work_limit;
  /// Stop at the first rank that the work limit leaves unproved.
  bool all_or_nothing = false;
  Control control = {};
};

/// Each alternative's best and worst rank over all compatible functions and all values of the uncertain
/// cells.
///
///     const ExtremeRanks ranks = extreme_ranks(set, robust_relations(set));
///     std::cout << ranks.best_of("Alba") << " to " << ranks.worst_of("Alba") << '\n';
///
/// `robust` may come from a stopped run. Throws InputError if it is not the relations of the same set.
ExtremeRanks extreme_ranks(const CompatibleSet& set, const RobustRelations& robust,
                           const ExtremeRankOptions& options = {});

/// The same, after working out the relations in at most half of the time.
ExtremeRanks extreme_ranks(const CompatibleSet& set, const ExtremeRankOptions& options = {});

/// The same two for any view of a set.
ExtremeRanks extreme_ranks(const View& view, const RobustRelations& robust,
                           const ExtremeRankOptions& options = {});
ExtremeRanks extreme_ranks(const View& view, ExtremeRankOptions options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/extreme_ranks.ipp"
#endif
