#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "rankwise/core/control.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/zones/box.hpp"

namespace rankwise {

/// For find_zones() and meet_aspirations().
struct ZoneOptions {
  /// The columns that a zone may limit. Without any, all but the score's own and any that decide it alone.
  Labels inputs = {};
  /// The least share of the records in a zone. Without it: 5% or half the share of good records, whichever
  /// is less, or 0 if there is a `min_size`; but 5 records or more where there are 10.
  std::optional<double> min_support = {};
  /// The least width of a zone on each numeric input, as a share of that input's observed range.
  double min_size = 0;
  /// The least widths on some inputs, in their own units: how closely each can be controlled.
  std::map<std::string, double> min_widths = {};
  /// The most regions to look for. Each is sought among the records that the earlier ones leave.
  int regions = 3;
  /// Also look for wider and for purer zones. Without it, and with one region, only the first zone is found.
  bool trade_off = true;
  /// For a share: the densities at which the trade-off seeks the greatest coverage.
  List<double> densities = {0.5, 0.6, 0.7, 0.8, 0.9, 1};
  /// Limiting one more input must improve a zone by this share. 0 fits best, and overfits most.
  double input_cost = 0.03;
  /// Of the cross-validation, which stops once 2,000 records have been held out. 0 turns it off.
  int folds = 5;
  /// Multiplies the number of restarts.
  double effort = 1;
  std::uint64_t seed = 1;  ///< For the restarts and the folds.
  Control control = {};    ///< Threads take a fold each.
};

/// What a zone holds of some records.
struct ZoneFigures {
  Index records = 0;   ///< How many lie in it.
  double support = 0;  ///< Its share of the records.
  double mean = 0;     ///< Of the score. For a share, it is the density. NaN if there are no records.
  std::optional<double> coverage = {};  ///< Its share of the good records, if the score is a share.
};

/// A box of inputs, and how good it is.
struct Zone {
  ZoneBox limits;  ///< rule_of() puts them in words.
  /// From 1 for a region, and 0 for a zone on the trade-off.
  int region = 0;
  ZoneFigures in_sample;  ///< Of all the records.
  /// The whole search is repeated without some records, and its zone in this place is judged on those.
  std::optional<ZoneFigures> held_out = {};
  /// Whether those records show, beyond chance, that the zone is better than the rest.
  bool holds_up = false;
};

/// A column that alone decides the target, as a yield decides whether a run passed. It is taken for another
/// outcome. To use it all the same, name the inputs.
struct DecidingColumn {
  std::string name;         ///< The column's name.
  ZoneBox good_where = {};  ///< The limit on it that holds the good records, if there is one.
};

/// What find_zones() finds.
struct [[nodiscard]] Zones {
  std::string score;                          ///< The score's name.
  Direction direction = Direction::maximize;  ///< Whether a higher or a lower mean is better.
  bool is_share = false;                      ///< Whether the score is the share of good records.
  Labels inputs;                              ///< The columns that a zone could limit.
  List<Interval> input_ranges;                ///< As observed; 0 to 0 for a categorical input.
  ZoneFigures overall;                        ///< Of all the records, with no limits.
  /// The regions, then the trade-off from the widest zone to the best-scoring.
  List<Zone> zones;
  Index min_records = 0;          ///< The fewest that a zone could hold.
  Index held_out_records = 0;     ///< Those behind the held-out figures.
  std::uint64_t seed = 0;         ///< As in the options.
  Stopped stopped = Stopped::no;  ///< What ended the search early, if anything did.
  List<DecidingColumn> left_out =
      {};  ///< The columns that were not taken as inputs because they decide the score.

  /// The position of the zone with the best score in sample, if there are any.
  std::optional<Index> best() const;
};

/// The zones as alternatives "zone 1", "zone 2", ..., with their in-sample figures as criteria. Throws if
/// there are none.
Table table_of(const Zones& found);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/zones.ipp"
#endif
