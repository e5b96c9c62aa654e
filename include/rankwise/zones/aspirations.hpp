#pragma once

#include <optional>

#include "rankwise/zones/find_zones.hpp"

namespace rankwise {

/// A weaker level for one aspiration.
struct AspirationRelaxation {
  Index aspiration = 0;      ///< Its position among those given.
  double level = 0;          ///< The new level.
  double by = 0;             ///< How far that is from the old one, in the column's units.
  double in_deviations = 0;  ///< `by` over the column's standard deviation, to compare objectives.
};

/// Whether any records meet all the levels at once.
struct AspirationCheck {
  bool can_be_met = false;  ///< Whether enough records meet them all.
  Index needed = 1;         ///< The records that must.
  Index meeting_all = 0;    ///< The records that do.
  List<Index> meeting;      ///< For each aspiration alone.
  List<double> best;        ///< For each, the best value in any record.
  /// If the check fails: changes of which any one alone passes it, the smallest first. There may be none.
  List<AspirationRelaxation> relax_one;
  /// If it fails: the changes that pass it together, with the largest as small as can be.
  List<AspirationRelaxation> relax_together;
};

/// A zone, judged against the aspiration levels.
struct AspiredZone : Zone {
  List<double> means;  ///< Of each objective, in sample.
  /// What it takes for the means to meet the levels. Empty if they do.
  List<AspirationRelaxation> shortfalls;
};

/// What meet_aspirations() finds.
struct AspiredZones {
  List<Aspiration> aspirations;  ///< As given, with each column's own spelling.
  AspirationCheck check;         ///< Whether any records meet them all.
  /// The search, in which a good record is one that meets every level. Absent if the check fails.
  std::optional<Zones> search;
  /// The zones of that search whose means meet every level.
  List<AspiredZone> zones;
  /// If there is none, and no stop: the zone that comes closest. Its score is the mean of each record's
  /// largest shortfall, in standard deviations.
  std::optional<AspiredZone> nearest;
  std::uint64_t seed = 0;         ///< As in the options.
  Stopped stopped = Stopped::no;  ///< What ended the search early, if anything did.
};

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
