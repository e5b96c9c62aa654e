#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/robust_relations_result.hpp"
#include "rankwise/core/relation.hpp"

namespace rankwise {}  // namespace rankwise

namespace rankwise::detail {

void require_same_table(const AdditiveProblem& problem, const RobustRelations& robust);

}  // namespace rankwise::detail

namespace rankwise {

/// The necessary and possible preference relations, exactly: no margin stands in for "strictly".
RobustRelations robust_relations(const CompatibleSet& set, const RobustOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/robust_relations.ipp"
#endif
