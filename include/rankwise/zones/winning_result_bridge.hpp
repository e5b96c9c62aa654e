#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rankwise/additive/prior.hpp"
#include "rankwise/core/control.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/zones/box.hpp"

namespace rankwise {

/// Weights under which an alternative is first, alone or tied.
struct WinningBox {
  ZoneBox limits;  ///< On the weights, named by their criteria.
  /// Nothing known can overturn it. No alternative is better under any compatible function with weights in
  /// the box, whatever values the cells take, and whichever other row that no statement names is withdrawn.
  bool certified = false;
  /// From draws that the search did not see, with the cells drawn too: the box's share of them. The next two
  /// are from the same draws, and NaN where they would be a share of none.
  double support = 0;
  double coverage = 0;  ///< Its share of the draws where the alternative is first.
  double density = 0;   ///< The share of its own draws where the alternative is first.
  /// It is shown only with each distribution at its expected marginal value.
  bool on_average = false;
  /// It is shown only on the table's present scales. Withdrawing any one of these rows moves a scale, and
  /// overturns it.
  Labels hangs_on = {};

  /// Whether it is shown, but under one of those two conditions. A box that is neither this nor certified is
  /// only likely.
  bool is_conditional() const { return on_average || !hangs_on.empty(); }
};

/// When one alternative wins.
struct WinningAlternative {
  std::string name;  ///< As in the table.
  double first = 0;  ///< The share of SMAA's draws in which it is first, alone or tied.
  /// Those that hold for every value of the cells, and then those that hold on average. If the first hangs on
  /// some rows, a certified part of it follows, where one is found. If they all hold under a tenth of its
  /// wins, as when the marginals' shapes matter too, the last is the box that best tells its wins from its
  /// losses, which is only likely.
  List<WinningBox> boxes = {};
  double first_on_average = 0;  ///< As `first`, with each distribution at its expected marginal value.
};

/// What winning_weights() finds.
struct [[nodiscard]] WinningWeights {
  Labels criteria;                        ///< The names of the weights.
  List<WinningAlternative> alternatives;  ///< In the table's order, or as they were named.
  Index samples = 0;                      ///< Behind the figures.
  /// The problem has statements on ranks. The shares obey them. A proof does without them, and holds all the
  /// more.
  bool ignores_rank_statements = false;
  std::uint64_t seed = 0;         ///< As in the options.
  Stopped stopped = Stopped::no;  ///< What ended the search early, if anything did.
  Prior prior = Prior::weights;   ///< Of the draws.
  /// For each criterion. Its weight is the worth of going from one end to the other.
  List<Interval> ranges = {};
  Labels observed = {};            ///< The criteria whose range comes from the table's rows.
  bool has_statements = false;     ///< Whether any weights are ruled out before the boxes limit them.
  bool has_distributions = false;  ///< Whether "on average" differs from "for every value of the cells".

  /// The alternative with this name. Throws if it is not among `alternatives`.
  const WinningAlternative& alternative(std::string_view name) const;
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/winning_result_bridge.ipp"
#endif
