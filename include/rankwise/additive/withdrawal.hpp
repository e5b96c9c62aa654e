#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/robust_relations_result.hpp"

namespace rankwise {

/// What test_withdrawals() found.
struct [[nodiscard]] Withdrawals {
  /// The rows, ascending, without any one of which the leaders could lose their places.
  List<Index> hangs_on;
  /// If the run was stopped, there may be more.
  Stopped stopped = Stopped::no;
};

/// Whether leaders keep their places when any one row is taken out of the table. Where a range is observed,
/// it shrinks with the row that set its end, and statements on weights then mean something else.
///
///     const bool is_certain = test_withdrawals(set, Labels{"Ann"}).hangs_on.empty();
///
/// `leaders` are in order: each is taken to be necessarily as good as all after it and all the other rows.
/// Each of AdditiveProblem::rows_that_set_scales() is tried, at the cost of building one more set. If the
/// statements conflict without a row, only what holds with no statements at all survives it.
Withdrawals test_withdrawals(const CompatibleSet& set, const List<Index>& leaders,
                             const RobustOptions& options = {});

/// The same by name. Throws if a name is unknown.
Withdrawals test_withdrawals(const CompatibleSet& set, const Labels& leaders,
                             const RobustOptions& options = {});

/// The problem without one row, so with the observed ranges of the others. A requirement to be in place k or
/// lower becomes one for k − 1, since the row may have stood above. Throws if a statement names the row.
[[nodiscard]] AdditiveProblem withdraw(const AdditiveProblem& problem, Index row);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/withdrawal.ipp"
#endif
