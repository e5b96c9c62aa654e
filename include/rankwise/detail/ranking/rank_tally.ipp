#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "rankwise/core/limits.hpp"
#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/parallel.hpp"
#include "rankwise/detail/ranking/pair_counts.hpp"
#include "rankwise/detail/ranking/rank_kernel.hpp"
#include "rankwise/detail/ranking/rank_tally.hpp"
#include "rankwise/ranking/indices.hpp"

namespace rankwise::detail {

RANKWISE_INLINE RankTally::RankTally(Labels alternatives, const TallyOptions& options)
    : labels_{std::move(alternatives)},
      n_{checked_count(labels_)},
      options_{options},
      network_{n_},
      capacity_{std::clamp<Index>(131'072 / n_ / 8 * 8, 64, 256)},
      ranks_(n_ * stride()),
      places_(options.indifference > 0 ? ranks_.count() : 0),
      slots_(capacity_),
      kept_{indices(std::min(options.leaders.value_or(n_), n_))},
      rank_counts_{RowMatrix::Zero(kept_.count(), std::clamp<Index>(options.ranks.value_or(n_), 1, n_))} {}

RANKWISE_INLINE void RankTally::add(const Matrix& values, int threads) {
  if (values.cols() != n_) refuse("a draw has ", values.cols(), " values for ", n_, " alternatives");
  if (!values.allFinite()) refuse("a draw has a value that is not finite");
  List<Lanes<double>> block(n_);
  List<Lanes<double>> scratch;
  Index slot = 0;
  for (Index first = 0; first < values.rows(); first += lanes) {
    const Index count = std::min<Index>(lanes, values.rows() - first);
    for (Index a = 0; a < n_; ++a) std::copy_n(&values.coeffRef(first, a), count, block[a].lane);
    stage(slot++, block.data(), first_lanes(count), scratch);
    if (slot == capacity_ || first + count == values.rows()) commit(std::exchange(slot, 0), threads);
  }
}

RANKWISE_INLINE void RankTally::stage(Index slot, const Lanes<double>* values, LaneMask counted,
                                      List<Lanes<double>>& scratch) {
  Slot& staged = slots_[slot] = {.counted = counted};
  run_vectorised(options_.simd, RankKernel{network_, values, n_, scratch, &ranks_[slot], stride(),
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

RANKWISE_INLINE void RankTally::commit(Index slots, int threads) {
  RankRound round{.alternatives = List<RankRun>(alternatives()), .slots = slots, .simd = options_.simd};
  for (Index s = 0; s < slots; ++s) {
    round.draws += std::popcount(slots_[s].counted);
    round.any_tie = round.any_tie || slots_[s].any_tie;
  }
  if (round.draws == 0) return;
  threads = threads_worth_starting(threads, counting_nanoseconds() * static_cast<double>(round.draws));
  if (draws_ == 0 && alternatives() < n_) choose_leaders(slots);
  parallel_for_each_worker(alternatives(), threads, [&] {
    return [&, counts = Histogram(n_ + 1)](Index a) mutable {
      round.alternatives[a] = count_ranks(a, slots, counts);
    };
  });
  if (order_.empty()) fix_order(round);
  pair_counts_.add(round, threads);
  draws_ += round.draws;
}

RANKWISE_INLINE double RankTally::counting_nanoseconds() const {
  const auto n = static_cast<double>(n_);
  const double bits = std::log2(n);
  const auto paired = static_cast<double>(options_.pairwise ? alternatives() : 0);
  return n * (1.56 + 0.015 * bits * (bits - 1)) + 0.002 * paired * paired;
}

RANKWISE_INLINE std::pair<RankAcceptability, PairwiseWinning> RankTally::finish() && {
  Labels names;
  for (const Index a : kept_) names.push_back(std::move(labels_[a]));
  if (draws_ == 0) {
    const Index compared = options_.pairwise ? alternatives() : 0;
    return {{names, std::move(rank_counts_)}, {names, RowMatrix::Zero(compared, compared)}};
  }
  rank_counts_ /= static_cast<double>(draws_);
  return {{names, std::move(rank_counts_)}, {names, std::move(pair_counts_).shares(draws_)}};
}

RANKWISE_INLINE Index RankTally::checked_count(const Labels& labels) {
  if (labels.empty()) refuse("there are no alternatives to rank");
  require_pairwise_size(labels.count());
  return labels.count();
}

RANKWISE_INLINE RankRun RankTally::count_ranks(Index a, Index slots, Histogram& counts) {
  for (Index s = 0; s < slots; ++s) {
    const Ranks& drawn = ranks(a)[s];
#pragma GCC unroll 32
    for (std::size_t lane = 0; lane < lanes; ++lane) ++counts[drawn.lane[lane]][lane % 4];
  }
  const auto packed = [&](Index rank) { return std::bit_cast<std::uint64_t>(counts[rank]); };
  RankRun run{places(a), ranks(a), 0, n_ - 1};
  while (packed(run.best) == 0) ++run.best;
  while (packed(run.worst) == 0) --run.worst;
  for (Index rank = run.best; rank < std::min(run.worst + 1, ranks_counted()); ++rank)
    rank_counts_(a, rank) += static_cast<int>(packed(rank) * 0x0001000100010001 >> 48);
  std::fill(&counts[run.best], &counts[run.worst + 1], Histogram::value_type{});
  counts.back() = {};
  return run;
}

RANKWISE_INLINE void RankTally::choose_leaders(Index slots) {
  Vector merit = Vector::Zero(n_);
  for (Index a = 0; a < n_; ++a) {
    Index sum = 0;
    for (Index s = 0; s < slots; ++s) {
      for (const std::int16_t rank : ranks_[a * stride() + s].lane) sum += rank;
    }
    merit[a] = -static_cast<double>(sum);
  }
  for (Index s = 0; s < slots; ++s)
    for_each_winner(s, [&](Index a, int) { merit[a] = std::max(merit[a], 0.0) + 1; });
  std::copy_n(descending_order(merit).begin(), kept_.count(), kept_.begin());
  std::ranges::sort(kept_);
}

RANKWISE_INLINE void RankTally::fix_order(const RankRound& round) {
  order_ = indices(alternatives());
  std::ranges::stable_sort(order_, {},
                           [&](Index a) { return round.alternatives[a].best + round.alternatives[a].worst; });
  if (options_.pairwise) pair_counts_ = PairCounts{order_};
}

}  // namespace rankwise::detail
