#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/core/relation.hpp"

namespace rankwise {

struct RobustOptions {
  Control control = {};
};

struct RobustRelations {
  /// necessary(a, b): a is at least as good as b under every compatible function.
  Relation necessary;
  /// possible(a, b): a is at least as good as b under some compatible function.
  Relation possible;
  /// If the run was stopped, `necessary` holds what was proved, and `possible` what was not yet ruled out.
  Stopped stopped = Stopped::no;
  Index programs_solved = 0;  ///< A measure of the work done. Unlike the results, it varies with the threads.
};

}  // namespace rankwise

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
