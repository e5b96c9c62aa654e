#pragma once

#include <string_view>

#include "rankwise/zones/score.hpp"
#include "rankwise/zones/tree_result.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise::limits {

/// The most classes of a tree's target.
inline constexpr Index classes = 100;

}  // namespace rankwise::limits

namespace rankwise {

/// For grow_tree().
struct ZoneTreeOptions {
  /// The columns that may be split. Without any, all but the target and any that decide it alone.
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

/// A classification tree, as its leaves: zones that between them cover the whole space.
///
///     for (const ZoneLeaf& leaf : grow_tree(runs, "grade").leaves) std::cout << rule_of(leaf.limits) <<
///     '\n';
ZoneTree grow_tree(const Records& records, std::string_view target, const ZoneTreeOptions& options = {});

/// The same for the classes "other" and "good" of a class_probability().
ZoneTree grow_tree(const Records& records, const ZoneScore& good, const ZoneTreeOptions& options = {});

/// The leaves as alternatives "leaf 1", "leaf 2", ..., judged in sample on one class.
Table table_of(const ZoneTree& tree, std::string_view good);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/tree.ipp"
#endif
