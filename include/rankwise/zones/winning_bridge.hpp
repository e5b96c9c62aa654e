#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/zones/winning_result_bridge.hpp"

namespace rankwise {

/// For winning_weights().
struct WinningOptions {
  /// Without any, every alternative that is first in some draw.
  Labels alternatives = {};
  /// The most regions of weights to seek for each.
  int boxes = 2;
  /// Limits are multiples of 1 / steps.
  int steps = 100;
  /// The draws that guide the search. As many again give the figures.
  Index samples = 10'000;
  std::uint64_t seed = 1;           ///< For the draws and the searches.
  Control control = {};             ///< Threads take an alternative each.
  std::optional<Prior> prior = {};  ///< Of the draws. Without it, the one that smaa() takes.
};

/// When does an alternative win? Boxes of weights in which it is first, for every compatible function.
///
///     const WinningWeights found = winning_weights(set, {.alternatives = {"Coda"}});
///     for (const WinningBox& box : found.alternative("Coda").boxes) {
///       if (box.certified) std::cout << "Coda is first if " << rule_of(box.limits) << '\n';
///     }
///
/// Draws guide the search and linear programs prove each box, so a box need not be the largest. Declare each
/// criterion's range: a weight on a range that comes from the rows changes its meaning when one is withdrawn,
/// and few boxes survive that.
WinningWeights winning_weights(const CompatibleSet& set, const WinningOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/winning_bridge.ipp"
#endif
