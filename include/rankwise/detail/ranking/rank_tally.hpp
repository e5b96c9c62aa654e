#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/detail/lane_block.hpp"
#include "rankwise/detail/ranking/pair_counts.hpp"
#include "rankwise/detail/ranking/sorting_network.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise::detail {

struct TallyOptions {
  /// Count only this many of the best ranks.
  std::optional<Index> ranks = {};
  /// Without it, the pairwise matrix stays empty.
  bool pairwise = true;
  /// One alternative beats another only if its value is greater by more than this.
  double indifference = 0;
  SimdWidth simd = SimdWidth::widest;
  /// Rank all, but count only for this many: those that are first in the first round, then the best on
  /// average.
  std::optional<Index> leaders = {};
};

/// Counts ranks and pairwise wins over a stream of draws of the alternatives' values. It holds the two result
/// matrices and one round of 16-bit ranks, however many draws pass through.
///
///     RankTally tally{labels};
///     tally.add(values);  // a row for each draw
///     const auto [rai, pwi] = std::move(tally).finish();
///
/// Samplers skip add(): in each round their threads stage() slots of 32 draws, and one of them then commits.
class RankTally {
 public:
  using Ranks = Lanes<std::int16_t>;

  explicit RankTally(Labels alternatives, const TallyOptions& options = {});

  /// Counts draws, a row each.
  void add(const Matrix& values, int threads = 1);

  /// The slots in a round: a multiple of 8.
  Index capacity() const { return capacity_; }

  /// Ranks 32 draws. Threads may stage different slots at once, each with its own `scratch`.
  void stage(Index slot, const Lanes<double>* values, LaneMask counted, List<Lanes<double>>& scratch);

  /// Calls visit(alternative, lane) for each first place in a staged slot.
  template <class Visit>
  void for_each_winner(Index slot, const Visit& visit) const {
    const Slot& staged = slots_[slot];
    for (LaneMask left = staged.counted; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if (!staged.any_tie) visit(Index{staged.winners.lane[lane]}, lane);
      for (Index a = 0; staged.any_tie && a < n_; ++a) {
        if (ranks_[a * stride() + slot].lane[lane] == 0) visit(a, lane);
      }
    }
  }

  /// Counts the first `slots` staged slots.
  void commit(Index slots, int threads = 1);

  Index draws() const { return draws_; }
  /// Those that are counted for, once a round has been. From here on, an alternative is a position in this.
  const List<Index>& kept() const { return kept_; }
  Index alternatives() const { return kept_.count(); }

  /// An alternative's ranks, from 0, in each slot of the latest round.
  const Ranks* ranks(Index a) const { return &ranks_[kept_[a] * stride()]; }
  /// a beats b in a draw where its place is below b's rank. Without a threshold, places are ranks.
  const Ranks* places(Index a) const { return places_.empty() ? ranks(a) : &places_[kept_[a] * stride()]; }
  Index ranks_counted() const { return rank_counts_.cols(); }
  bool counts_pairs() const { return options_.pairwise; }
  LaneMask counted(Index slot) const { return slots_[slot].counted; }
  /// Draws in which a had `rank`, from 0.
  double rank_count(Index a, Index rank) const { return rank_counts_(a, rank); }
  /// Draws in which a was strictly better than b, which must come after it in order().
  double win_count(Index a, Index b) const { return pair_counts_.wins(a, b); }
  /// The alternatives, roughly best first, once a round has been counted.
  const List<Index>& order() const { return order_; }

  /// A fixed model of the cost of one draw.
  double counting_nanoseconds() const;

  /// Turns the counts into shares of the draws, in place.
  std::pair<RankAcceptability, PairwiseWinning> finish() &&;

 private:
  /// Neighbouring draws often share a rank, so they go to separate counters that need not wait on each other.
  using Histogram = List<std::array<std::uint16_t, 4>>;

  struct Slot {
    Ranks winners{};
    LaneMask counted = 0;
    bool any_tie = false;
  };

  static Index checked_count(const Labels& labels);

  /// One slot of padding keeps the alternatives' rows off the same cache sets.
  Index stride() const { return capacity_ + 1; }

  /// `counts` is empty before and after.
  RankRun count_ranks(Index a, Index slots, Histogram& counts);

  void choose_leaders(Index slots);
  void fix_order(const RankRound& round);

  Labels labels_;
  Index n_;
  TallyOptions options_;
  SortingNetwork network_;
  Index capacity_;
  List<Ranks> ranks_;
  List<Ranks> places_;
  List<Slot> slots_;
  List<Index> kept_;
  RowMatrix rank_counts_;
  PairCounts pair_counts_;
  List<Index> order_;
  Index draws_ = 0;
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/ranking/rank_tally.ipp"
#endif
