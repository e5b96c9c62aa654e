#pragma once

#include <algorithm>

#include "rankwise/detail/additive/value_draws.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/work_budget.hpp"

namespace rankwise::detail {

/// Sizes the rounds of a run, allowing for the share of draws that do not count, and keeps its limit on work.
class RoundPlanner {
 public:
  /// `other_nanoseconds` is what the caller spends on each draw.
  RoundPlanner(ValueDraws& source, double other_nanoseconds, Index most_slots, Watch& watch)
      : source_{source},
        cost_{source.plan(other_nanoseconds)},
        budget_{watch, "sampling", work_count(source.posterior().most_work())},
        is_given_{source.prior() == Prior::given},
        longest_{chain_count *
                 std::clamp<Index>(static_cast<Index>(round_nanoseconds / cost_.total) / chain_count, 2,
                                   most_slots / chain_groups)} {}

  /// How far the run is, given the draws that counted. The user's own draws are each tried only once.
  Index done(Index kept) const { return is_given_ ? made_ : kept; }
  /// Whether a round can have more draws than are wanted.
  bool overdraws() const { return source_.posterior().filters() && !is_given_; }
  /// Why run() made no draws.
  Stopped reason() const { return budget_.reason(); }

  /// Makes a round of draws towards `wanted`, and returns its number of slots: none if the run must stop.
  /// It calls visit(group, slot, kept lanes, block, scratch) for each.
  template <class Visit>
  Index run(Index kept, Index wanted, const Visit& visit) {
    if (!budget_.may_finish(share(done(kept), wanted)) || !budget_.has_work()) return 0;
    const Index draws = draws_in_round(done(kept), wanted);
    const int threads =
        threads_worth_starting(budget_.watch().threads(), cost_.total * static_cast<double>(draws));
    parallel_for_each_worker(chain_groups, threads, [&] {
      return [&, block = Block(source_.rows()), scratch = Block{}](Index group) mutable {
        for (Index slot = group; slot * lanes < draws; slot += chain_groups) {
          const LaneMask counted =
              source_.draw(group, made_ + slot * lanes, first_lanes(draws - slot * lanes), block);
          visit(group, slot, counted, block, scratch);
        }
      };
    });
    made_ += draws;
    budget_.spend(work_count(cost_.posterior * static_cast<double>(draws)));
    return ceil_div(draws, lanes);
  }

 private:
  /// Short enough, where that is possible, for a time limit to be kept.
  static constexpr double round_nanoseconds = 1e8;

  Index draws_in_round(Index kept, Index wanted) const {
    if (!overdraws()) return std::min(wanted - kept, longest_);
    const double needed = static_cast<double>(wanted - kept) * share(made_ + 1, kept + 1);
    return chain_count *
           ceil_div(static_cast<Index>(std::min(needed, static_cast<double>(longest_))), chain_count);
  }

  ValueDraws& source_;
  ValueDraws::Cost cost_;
  WorkBudget budget_;
  bool is_given_;
  Index longest_;
  Index made_ = 0;
};

}  // namespace rankwise::detail
