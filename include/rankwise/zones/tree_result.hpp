#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>

#include "rankwise/zones/zones.hpp"

namespace rankwise {

/// How many records of each class.
struct ClassCounts {
  List<Index> counts;  ///< In the order of the tree's classes.

  /// Of all classes.
  Index records() const { return std::accumulate(counts.begin(), counts.end(), Index{0}); }
  /// NaN if there are no records.
  double probability(Index of_class) const { return detail::share(counts[of_class], records()); }
  /// The probability() of each class.
  List<double> probabilities() const;
  /// The first class with the most records.
  Index likeliest() const { return std::ranges::max_element(counts) - counts.begin(); }
};

/// One zone of a tree.
struct ZoneLeaf {
  ZoneBox limits;         ///< The splits above it, joined by input.
  ClassCounts in_sample;  ///< Of the records that the tree was grown on.
  ClassCounts held_out;   ///< Of the records that were kept from the growing.
};

/// What grow_tree() finds.
struct [[nodiscard]] ZoneTree {
  std::string target;     ///< The name of the column or score.
  Labels classes;         ///< Their names.
  Labels inputs;          ///< The columns that could be split.
  List<ZoneLeaf> leaves;  ///< From left to right. Each record lies in exactly one.
  ClassCounts in_sample;  ///< Of all the records that it was grown on.
  ClassCounts held_out;   ///< Of the others.
  /// The share of records whose class is their leaf's likeliest.
  double accuracy = 0;
  std::optional<double> held_out_accuracy = {};  ///< The same on the records held out, if any were.
  std::uint64_t seed = 0;                        ///< As in the options.
  Stopped stopped = Stopped::no;                 ///< What ended the growing early, if anything did.
  List<DecidingColumn> left_out =
      {};  ///< The columns that were not taken as inputs because they decide the target.

  /// The share of a leaf's records, in sample, that are of the class with this name. Throws if there is no
  /// such class.
  double probability(const ZoneLeaf& leaf, std::string_view of_class) const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/tree_result.ipp"
#endif
