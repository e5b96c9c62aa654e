#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>

#include "rankwise/zones/score.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise::limits {

/// The most classes of a tree's target.
inline constexpr Index classes = 100;

}  // namespace rankwise::limits

namespace rankwise {

/// For grow_tree().
struct ZoneTreeOptions {
  /// The columns that may be split. Without any, all but the target.
  Labels inputs = {};
  /// The least share of the growing records in a leaf.
  double min_support = 0.05;
  int max_depth = 12;  ///< The most splits above a leaf.
  /// Removes the splits that explain no more than luck would.
  bool prune = true;
  /// The share of each class that is kept from the growing, to judge the leaves on. 0 uses all records.
  double held_out = 0.25;
  std::uint64_t seed = 1;  ///< It picks the records to hold out.
  Control control = {};    ///< Threads try an input each.
};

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
struct ZoneTree {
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
};

/// A classification tree, as its leaves: zones that between them cover the whole space.
ZoneTree grow_tree(const Records& records, std::string_view target, const ZoneTreeOptions& options = {});

/// The same for the classes "other" and "good" of a class_probability().
ZoneTree grow_tree(const Records& records, const ZoneScore& good, const ZoneTreeOptions& options = {});

/// The leaves as alternatives "leaf 1", "leaf 2", ..., judged in sample on one class.
Table table_of(const ZoneTree& tree, std::string_view good);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/tree.ipp"
#endif
