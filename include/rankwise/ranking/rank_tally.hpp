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
#include "rankwise/ranking/tally_kernels.hpp"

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
        rank_counts_{RowMatrix::Zero(n_, std::clamp<Index>(options.ranks.value_or(n_), 1, n_))},
        pair_counts_{RowMatrix::Zero(options.pairwise ? n_ : 0, options.pairwise ? n_ : 0)} {}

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
    scratch.resize(static_cast<std::size_t>(detail::ceil_div(n_, 4)));
    Slot& staged = slots_[slot] = {counted};
    detail::run_vectorised(options_.simd,
                           detail::RankKernel{network_, values, n_, scratch[0].lane, &ranks_[slot], stride(),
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
      if (!staged.any_tie) visit(Index{staged.winners[static_cast<std::size_t>(lane)]}, lane);
      for (Index a = 0; staged.any_tie && a < n_; ++a) {
        if (ranks(a)[slot].lane[lane] == 0) visit(a, lane);
      }
    }
  }

  /// Counts the first `slots` staged slots.
  void commit(Index slots, int threads = 1) {
    Round round{slots, 0, false, List<Span>(n_)};
    for (Index s = 0; s < slots; ++s) {
      round.draws += std::popcount(slots_[s].counted);
      round.any_tie = round.any_tie || slots_[s].any_tie;
    }
    if (round.draws == 0) return;
    threads =
        detail::threads_worth_starting(threads, counting_nanoseconds() * static_cast<double>(round.draws));
    const Index bands = detail::ceil_div(n_, band);
    detail::parallel_for(bands, threads, [&](Index b) {
      for (Index a = b * band; a < std::min(n_, (b + 1) * band); ++a) round.spans[a] = count_ranks(a, slots);
    });
    if (order_.empty()) fix_order(round);
    detail::parallel_for(options_.pairwise ? bands : 0, threads,
                         [&](Index b) { count_wins(b * band, std::min(n_, (b + 1) * band), round); });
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
  /// Draws in which a was strictly better than b.
  double win_count(Index a, Index b) const {
    if (draws_ == 0 || position_[a] <= position_[b]) return pair_counts_(a, b);
    return static_cast<double>(draws_) - pair_counts_(b, a) - pair_counts_(a, b);
  }
  /// The alternatives, roughly best first, once a round has been counted.
  const List<Index>& order() const { return order_; }

  /// A fixed model of the cost of one draw.
  double counting_nanoseconds() const {
    const auto n = static_cast<double>(n_);
    return 0.06 * static_cast<double>(network_.pairs().count()) +
           n * (1.5 + (options_.pairwise ? 0.002 * n : 0));
  }

  /// Turns the counts into shares of the draws, in place.
  std::pair<RankAcceptability, PairwiseWinning> finish() && {
    const auto total = static_cast<double>(std::max<Index>(draws_, 1));
    rank_counts_ /= total;
    for (Index top = 0; top < pair_counts_.rows();
         top += band) {  // In bands, since it reads the matrix across.
      for (Index b = top; b < n_; ++b) {
        for (Index a = top; a < std::min(top + band, b); ++a) {
          const std::pair wins{win_count(a, b), win_count(b, a)};
          pair_counts_(a, b) = wins.first / total;
          pair_counts_(b, a) = wins.second / total;
        }
      }
    }
    return {{labels_, std::move(rank_counts_)}, {labels_, std::move(pair_counts_)}};
  }

 private:
  static constexpr Index band = 32;  // Alternatives whose ranks stay in cache while all others pass by.
  static constexpr Index side = detail::WinsKernel::side;

  struct Slot {
    LaneMask counted = 0;
    bool any_tie = false;
    std::array<std::int16_t, detail::lanes> winners{};
  };
  /// The best and worst rank in a round.
  struct Span {
    Index best = 0;
    Index worst = 0;
  };
  struct Round {
    Index slots;
    Index draws;
    bool any_tie;
    List<Span> spans;
  };

  static Index checked_count(const Labels& labels) {
    if (labels.empty()) detail::refuse("there are no alternatives to rank");
    detail::require_pairwise_size(labels.count());
    return labels.count();
  }

  /// One slot of padding keeps the alternatives' rows off the same cache sets.
  Index stride() const { return capacity_ + 1; }

  Span count_ranks(Index a, Index slots) {
    // Neighbouring draws often share a rank, so they go to separate counters that need not wait on each
    // other.
    List<std::array<std::uint16_t, 4>> counts(n_ + 1);
    for (Index s = 0; s < slots; ++s) {
      const Ranks& drawn = ranks(a)[s];
#pragma GCC unroll 32
      for (std::size_t lane = 0; lane < detail::lanes; ++lane) ++counts[drawn.lane[lane]][lane % 4];
    }
    for (Index rank = 0; rank < ranks_counted(); ++rank) {
      const auto& [w, x, y, z] = counts[rank];
      rank_counts_(a, rank) += w + x + y + z;
    }
    const auto unseen = [&](Index rank) { return std::bit_cast<std::uint64_t>(counts[rank]) == 0; };
    Span span{0, n_ - 1};
    while (unseen(span.best)) ++span.best;
    while (unseen(span.worst)) --span.worst;
    return span;
  }

  /// With like alternatives side by side, whole tiles of pairs never overlap in rank and need no counting.
  void fix_order(const Round& round) {
    order_ = detail::indices(n_);
    std::ranges::stable_sort(order_, {}, [&](Index a) { return round.spans[a].best + round.spans[a].worst; });
    position_ = List<Index>(n_);
    for (Index k = 0; k < n_; ++k) position_[order_[k]] = k;
  }

  /// For a before b in the order, pair_counts_(a, b) counts a's wins and pair_counts_(b, a) their ties.
  void count_wins(Index top, Index bottom, const Round& round) {
    struct Tile {
      detail::WinsKernel::Rows places;
      detail::WinsKernel::Rows ranks;
      Span span;
    };
    const auto tile = [&](Index first) {
      Tile found{{}, {}, {n_, 0}};
      for (std::size_t k = 0; k < side; ++k) {
        const Index a = order_[std::min(first + static_cast<Index>(k), n_ - 1)];
        found.places[k] = places(a);
        found.ranks[k] = ranks(a);
        found.span = {std::min(found.span.best, round.spans[a].best),
                      std::max(found.span.worst, round.spans[a].worst)};
      }
      return found;
    };
    for (Index j = top; j < n_; j += side) {
      const Tile theirs = tile(j);
      for (Index i = top; i < bottom && i <= j; i += side) {
        const Tile mine = tile(i);
        const bool apart = places_.empty() && mine.span.worst < theirs.span.best;
        int wins[side][side] = {};
        int losses[side][side] = {};
        if (!apart)
          detail::run_vectorised(options_.simd,
                                 detail::WinsKernel{mine.places, theirs.ranks, round.slots, wins});
        if (!apart && round.any_tie)
          detail::run_vectorised(options_.simd,
                                 detail::WinsKernel{theirs.places, mine.ranks, round.slots, losses});
        for (Index y = 0; y < side; ++y) {
          for (Index x = std::max<Index>(0, i + y + 1 - j); x < std::min(side, n_ - j); ++x) {
            const Index a = order_[i + y];
            const Index b = order_[j + x];
            pair_counts_(a, b) += static_cast<double>(apart ? round.draws : wins[y][x]);
            if (!apart && round.any_tie)
              pair_counts_(b, a) += static_cast<double>(round.draws - wins[y][x] - losses[x][y]);
          }
        }
      }
    }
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
  RowMatrix pair_counts_;
  List<Index> order_;
  List<Index> position_;
  Index draws_ = 0;
};

}  // namespace rankwise
