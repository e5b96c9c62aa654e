#pragma once

#include <cstdint>
#include <string>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/zones/find_zones.hpp"

namespace rankwise {

/// For winning_weights().
struct WinningOptions {
  /// Without any, every alternative that is first in some draw.
  Labels alternatives = {};
  /// The most proved boxes for each.
  int boxes = 2;
  /// Limits are multiples of 1 / steps.
  int steps = 100;
  /// The draws that guide the search. As many again give the figures.
  Index samples = 10'000;
  std::uint64_t seed = 1;  ///< For the draws and the searches.
  Control control = {};    ///< Threads take an alternative each.
};

/// Weights under which an alternative is first.
struct WinningBox {
  ZoneBox limits;  ///< On the weights, named by their criteria.
  /// Proved by LP: no alternative is better under any compatible function with weights in the box.
  bool certified = false;
  /// From draws that the search did not see: the box's share of them. The next two are from the
  /// same draws, and NaN where they would be a share of none.
  double support = 0;
  double coverage = 0;  ///< Its share of the draws where the alternative is first.
  double density = 0;   ///< The share of its own draws where the alternative is first.
};

/// When one alternative wins.
struct WinningAlternative {
  std::string name;  ///< As in the table.
  double first = 0;  ///< The share of draws in which it is first, alone or tied.
  /// The proved ones. If they hold under a tenth of its wins, as when the marginals' shapes matter too, then
  /// also the box that best tells its wins from its losses, uncertified.
  List<WinningBox> boxes = {};
};

/// What winning_weights() finds.
struct WinningWeights {
  Labels criteria;                        ///< The names of the weights.
  List<WinningAlternative> alternatives;  ///< In the table's order, or as they were named.
  Index samples = 0;                      ///< Behind the figures.
  /// The problem has statements on ranks, which the shares leave out. A proof holds all the more with them.
  bool ignores_rank_statements = false;
  std::uint64_t seed = 0;         ///< As in the options.
  Stopped stopped = Stopped::no;  ///< What ended the search early, if anything did.
};

/// When does an alternative win? Boxes of weights in which it is first, for every compatible function.
WinningWeights winning_weights(const CompatibleSet& set, const WinningOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/winning_bridge.ipp"
#endif
