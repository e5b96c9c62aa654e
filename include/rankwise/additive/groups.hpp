#pragma once

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/additive/groups_result.hpp"
#include "rankwise/additive/smaa_options.hpp"

namespace rankwise {

/// The options of group_results().
struct GroupOptions {
  /// For the odds. Its `pairwise` is not read, and its `control` limits the sampling alone.
  SmaaOptions smaa = {};
  bool relations = true;
  bool odds = true;
  Control control = {};
};

/// Each group's own scores, necessary and possible relations, and rank odds.
///
///     const GroupResults found = group_results(set, odds.mean_parameters);
///     found.of("quality").robust->necessary("Alba", "Brio");
///
/// The weights, values and ranks are those of `theta`, with the table's weights in place of its own if they
/// settle every criterion's. All groups' odds come from the same draws. Unless SmaaOptions::ranks is set,
/// every rank is counted while that takes at most ten million numbers in all, and beyond that only the best
/// ranks are. Interactions with criteria outside a group are left out of its value.
GroupResults group_results(const CompatibleSet& set, const Vector& theta, const GroupOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/groups.ipp"
#endif
