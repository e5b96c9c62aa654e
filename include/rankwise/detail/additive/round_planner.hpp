#pragma once

#include <algorithm>

#include "rankwise/detail/additive/value_draws.hpp"

namespace rankwise::detail {

/// Sizes the rounds of a run. Under rank requirements it allows for the share of draws that is thrown away,
/// and gives up where hardly any is kept.
class RoundPlanner {
 public:
  RoundPlanner(double nanoseconds_per_draw, Index most_slots, bool filters)
      : per_draw_{nanoseconds_per_draw},
        filters_{filters},
        // About a tenth of a second, where that is possible, so that a time limit is kept.
        longest_{HitAndRun::chains *
                 std::clamp<Index>(static_cast<Index>(1e8 / per_draw_) / HitAndRun::chains, 2,
                                   most_slots / chain_groups)} {}

  /// The draws to make next, towards `wanted` kept ones. None if the work limit is reached.
  Index next(Index kept, Index wanted) {
    made_ += latest_;
    if (!filters_) return latest_ = std::min(wanted - kept, longest_);
    if (made_ > 20 * wanted && static_cast<double>(made_) * per_draw_ > (kept > 0 ? 3e9 : 5e8))
      return latest_ = 0;
    const double needed = static_cast<double>(wanted - kept) * share(made_ + 1, kept + 1);
    return latest_ = HitAndRun::chains *
                     ceil_div(static_cast<Index>(std::min(needed, static_cast<double>(longest_))),
                              HitAndRun::chains);
  }

  /// Calls visit(group, slot, kept lanes, block, scratch) for each 32 of the round's draws.
  template <class Visit>
  void run(ValueDraws& source, int threads, const Visit& visit) const {
    parallel_for_each_worker(
        chain_groups, threads_worth_starting(threads, per_draw_ * static_cast<double>(latest_)), [&] {
          return [&, block = Block(source.rows()), scratch = Block{}](Index group) mutable {
            for (Index slot = group; slot * lanes < latest_; slot += chain_groups) {
              const RankTally::LaneMask kept = source.draw(group, made_ + slot * lanes, block);
              visit(group, slot, kept & RankTally::first_lanes(latest_ - slot * lanes), block, scratch);
            }
          };
        });
  }

 private:
  double per_draw_;
  bool filters_;
  Index longest_;
  Index made_ = 0;
  Index latest_ = 0;
};

}  // namespace rankwise::detail
