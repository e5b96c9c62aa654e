#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/zones/score.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise {

/// A weaker level for one aspiration.
struct AspirationRelaxation {
  Index aspiration = 0;      ///< Its position among those given.
  double level = 0;          ///< The new level.
  double by = 0;             ///< How far that is from the old one, in the column's units.
  double in_deviations = 0;  ///< `by` over the column's standard deviation, to compare objectives.
};

/// Whether any records meet all the levels at once.
struct [[nodiscard]] AspirationCheck {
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
struct [[nodiscard]] AspiredZones {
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
  List<DecidingColumn> left_out =
      {};  ///< The columns that were not taken as inputs because they decide an objective.
};

}  // namespace rankwise
