#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/gaps_result.hpp"
#include "rankwise/additive/smaa_options.hpp"

namespace rankwise {

/// Which gap matters most to fill, in a table whose gaps are Missing::unknown. Any other table gives none.
///
///     const GapPriority most = gap_priorities(set, odds.mean_parameters).gaps.front();
///     print(most.alternative, most.criterion, most.first.low, most.first.high);
///
/// Each gap is put at its worst value and at its best, while the weights and the other uncertain cells are
/// drawn. All gaps meet the same draws: `options.samples`, or else 4,096. The values and ranks are those of
/// `theta`, with the table's weights in place of its own if they settle every criterion's. With
/// `options.among`, only those rows and their gaps count.
GapPriorities gap_priorities(const CompatibleSet& set, const Vector& theta, const SmaaOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/gaps.ipp"
#endif
