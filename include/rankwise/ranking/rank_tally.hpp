#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/ranking/indices.hpp"
#include "rankwise/ranking/pair_counts.hpp"
#include "rankwise/ranking/rank_kernel.hpp"

namespace rankwise {

struct TallyOptions {
  /// Count only this many of the best ranks.
  std::optional<Index> ranks = {};
  /// Without it, the pairwise matrix stays empty.
  bool pairwise = true;
  /// One alternative beats another only if its value is greater by more than this.
  double indifference = 0;
  SimdWidth simd = SimdWidth::widest;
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
  using Ranks = detail::Lanes<std::int16_t>;
  /// A bit for each lane of a slot, set where its draw counts.
  using LaneMask = std::uint32_t;
  static constexpr LaneMask first_lanes(Index count) {
    return count >= detail::lanes ? ~LaneMask{0} : (LaneMask{1} << count) - 1;
  }

  explicit RankTally(Labels alternatives, const TallyOptions& options = {})
      : labels_{std::move(alternatives)},
        n_{checked_count(labels_)},
        options_{options},
        network_{n_},
        capacity_{std::clamp<Index>(131'072 / n_ / 8 * 8, 64, 256)},
        ranks_(n_ * stride()),
        places_(options.indifference > 0 ? ranks_.count() : 0),
        slots_(capacity_),
        rank_counts_{RowMatrix::Zero(n_, std::clamp<Index>(options.ranks.value_or(n_), 1, n_))} {}

  /// Counts draws, a row each.
  void add(const Matrix& values, int threads = 1) {
    if (values.cols() != n_)
      detail::refuse("a draw has ", values.cols(), " values for ", n_, " alternatives");
    if (!values.allFinite()) detail::refuse("a draw has a value that is not finite");
    List<detail::Lanes<double>> block(n_);
    List<detail::Lanes<double>> scratch;
    Index slot = 0;
    for (Index first = 0; first < values.rows(); first += detail::lanes) {
      const Index count = std::min<Index>(detail::lanes, values.rows() - first);
      for (Index a = 0; a < n_; ++a) std::copy_n(&values.coeffRef(first, a), count, block[a].lane);
      stage(slot++, block.data(), first_lanes(count), scratch);
      if (slot == capacity_ || first + count == values.rows()) commit(std::exchange(slot, 0), threads);
    }
  }

  /// The slots in a round: a multiple of 8.
  Index capacity() const { return capacity_; }

  /// Ranks 32 draws. Threads may stage different slots at once, each with its own `scratch`.
  void stage(Index slot, const detail::Lanes<double>* values, LaneMask counted,
             List<detail::Lanes<double>>& scratch) {
    Slot& staged = slots_[slot] = {.counted = counted};
    detail::run_vectorised(options_.simd,
                           detail::RankKernel{network_, values, n_, scratch, &ranks_[slot], stride(),
                                              staged.winners, staged.any_tie, options_.indifference,
                                              places_.empty() ? nullptr : &places_[slot]});
    // Draws that do not count get a rank past the last, on which no one beats anyone.
    for (LaneMask left = ~counted; left != 0; left &= left - 1) {
      for (List<Ranks>* all : {&ranks_, &places_}) {
        for (Index at = slot; at < all->count(); at += stride())
          (*all)[at].lane[std::countr_zero(left)] = static_cast<std::int16_t>(n_);
      }
    }
  }

  /// Calls visit(alternative, lane) for each first place in a staged slot.
  template <class Visit>
  void for_each_winner(Index slot, const Visit& visit) const {
    const Slot& staged = slots_[slot];
    for (LaneMask left = staged.counted; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if (!staged.any_tie) visit(Index{staged.winners.lane[lane]}, lane);
      for (Index a = 0; staged.any_tie && a < n_; ++a) {
        if (ranks(a)[slot].lane[lane] == 0) visit(a, lane);
      }
    }
  }

  /// Counts the first `slots` staged slots.
  void commit(Index slots, int threads = 1) {
    detail::RankRound round{.alternatives = List<detail::RankRun>(n_), .slots = slots, .simd = options_.simd};
    for (Index s = 0; s < slots; ++s) {
      round.draws += std::popcount(slots_[s].counted);
      round.any_tie = round.any_tie || slots_[s].any_tie;
    }
    if (round.draws == 0) return;
    threads =
        detail::threads_worth_starting(threads, counting_nanoseconds() * static_cast<double>(round.draws));
    detail::parallel_for_each_worker(n_, threads, [&] {
      return [&, counts = Histogram(n_ + 1)](Index a) mutable {
        round.alternatives[a] = count_ranks(a, slots, counts);
      };
    });
    if (order_.empty()) fix_order(round);
    pair_counts_.add(round, threads);
    draws_ += round.draws;
  }

  Index draws() const { return draws_; }
  Index alternatives() const { return n_; }
  /// An alternative's ranks, from 0, in each slot of the latest round.
  const Ranks* ranks(Index a) const { return &ranks_[a * stride()]; }
  /// a beats b in a draw where its place is below b's rank. Without a threshold, places are ranks.
  const Ranks* places(Index a) const { return places_.empty() ? ranks(a) : &places_[a * stride()]; }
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
  double counting_nanoseconds() const {
    const auto n = static_cast<double>(n_);
    const double bits = std::log2(n);
    return n * (1.56 + 0.015 * bits * (bits - 1) + (options_.pairwise ? 0.002 * n : 0));
  }

  /// Turns the counts into shares of the draws, in place.
  std::pair<RankAcceptability, PairwiseWinning> finish() && {
    if (draws_ == 0) {
      const Index compared = options_.pairwise ? n_ : 0;
      return {{labels_, std::move(rank_counts_)}, {labels_, RowMatrix::Zero(compared, compared)}};
    }
    rank_counts_ /= static_cast<double>(draws_);
    return {{labels_, std::move(rank_counts_)}, {labels_, std::move(pair_counts_).shares(draws_)}};
  }

 private:
  /// Neighbouring draws often share a rank, so they go to separate counters that need not wait on each other.
  using Histogram = List<std::array<std::uint16_t, 4>>;

  struct Slot {
    Ranks winners{};
    LaneMask counted = 0;
    bool any_tie = false;
  };

  static Index checked_count(const Labels& labels) {
    if (labels.empty()) detail::refuse("there are no alternatives to rank");
    detail::require_pairwise_size(labels.count());
    return labels.count();
  }

  /// One slot of padding keeps the alternatives' rows off the same cache sets.
  Index stride() const { return capacity_ + 1; }

  /// `counts` is empty before and after.
  detail::RankRun count_ranks(Index a, Index slots, Histogram& counts) {
    for (Index s = 0; s < slots; ++s) {
      const Ranks& drawn = ranks(a)[s];
#pragma GCC unroll 32
      for (std::size_t lane = 0; lane < detail::lanes; ++lane) ++counts[drawn.lane[lane]][lane % 4];
    }
    const auto packed = [&](Index rank) { return std::bit_cast<std::uint64_t>(counts[rank]); };
    detail::RankRun run{places(a), ranks(a), 0, n_ - 1};
    while (packed(run.best) == 0) ++run.best;
    while (packed(run.worst) == 0) --run.worst;
    for (Index rank = run.best; rank < std::min(run.worst + 1, ranks_counted()); ++rank)
      rank_counts_(a, rank) += static_cast<int>(packed(rank) * 0x0001000100010001 >> 48);
    std::fill(&counts[run.best], &counts[run.worst + 1], Histogram::value_type{});
    counts.back() = {};
    return run;
  }

  void fix_order(const detail::RankRound& round) {
    order_ = detail::indices(n_);
    std::ranges::stable_sort(
        order_, {}, [&](Index a) { return round.alternatives[a].best + round.alternatives[a].worst; });
    if (options_.pairwise) pair_counts_ = detail::PairCounts{order_};
  }

  Labels labels_;
  Index n_;
  TallyOptions options_;
  detail::SortingNetwork network_;
  Index capacity_;
  List<Ranks> ranks_;
  List<Ranks> places_;
  List<Slot> slots_;
  RowMatrix rank_counts_;
  detail::PairCounts pair_counts_;
  List<Index> order_;
  Index draws_ = 0;
};

}  // namespace rankwise
