#pragma once

#include "rankwise/additive/extreme_ranks_result.hpp"
#include "rankwise/additive/robust_relations.hpp"

namespace rankwise {

struct ExtremeRankOptions {
  /// Linear programs and nodes for each rank. Finding one is NP-hard.
  Index work_limit = no_work_limit;
  /// Stop at the first rank that the work limit leaves unproved.
  bool all_or_nothing = false;
  Control control = {};
};

/// Each alternative's best and worst rank over all compatible functions, from the relations of the same set.
ExtremeRanks extreme_ranks(const CompatibleSet& set, const RobustRelations& robust,
                           const ExtremeRankOptions& options = {});

/// The same, after working out the relations in at most half of the time.
ExtremeRanks extreme_ranks(const CompatibleSet& set, ExtremeRankOptions options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/extreme_ranks.ipp"
#endif
