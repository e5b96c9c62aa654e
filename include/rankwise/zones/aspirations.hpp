#pragma once

#include "rankwise/zones/aspirations_result.hpp"
#include "rankwise/zones/find_zones.hpp"

namespace rankwise {

/// The preliminary check: whether a share of the records, and at least one, meets all the levels.
AspirationCheck check_aspirations(const Records& records, const List<Aspiration>& aspirations,
                                  double min_support = 0);

/// The zones in which the mean of every objective meets its level, or else what to relax.
///
///     meet_aspirations(runs, {aspire_at_least("yield", 90), aspire_at_most("cost", 12)});
AspiredZones meet_aspirations(const Records& records, const List<Aspiration>& aspirations,
                              ZoneOptions options = {});

/// The zones as alternatives "zone 1", "zone 2", ..., with each objective's mean and their support as
/// criteria. Throws if there are none.
Table table_of(const AspiredZones& found);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/aspirations.ipp"
#endif
