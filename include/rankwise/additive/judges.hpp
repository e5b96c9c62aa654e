#pragma once

#include "rankwise/additive/judges_result.hpp"
#include "rankwise/additive/problem.hpp"
#include "rankwise/core/judges.hpp"

namespace rankwise {

/// Each judge's own ranking, the cells on which the judges differ, and whether the leader survives leaving
/// out any one of them. The problem's table is their mean_table().
///
///     const JudgeResults found = compare_judges(problem, judges, odds.mean_parameters);
///     if (!found.hangs_on.empty()) print(found.leader, " is not first without ", found.hangs_on[0]);
///
/// Every ranking is by `theta`, with the table's weights in place of its own if they settle every
/// criterion's. So only the cells differ between them. Scales that come from the rows are taken anew, except
/// under the general model, whose function is tied to the mean table's values. Rows that were excluded stay
/// so.
///
/// Throws if a judge lacks one of the table's rows, and as mean_of() does.
JudgeResults compare_judges(const AdditiveProblem& problem, const List<Judge>& judges, const Vector& theta);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/judges.ipp"
#endif
