#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "rankwise/detail/ranking/rank_tally.hpp"

namespace rankwise::detail {

/// The sampling error of a RankTally fed by independent chains, where slot s of a round holds group s %
/// groups.
///
/// An index p has variance p(1 − p) × inflation / draws. Counts per chain for every index would multiply the
/// memory by the number of chains, so the inflation is measured on a spread of the most uncertain indices,
/// and the worst of it is applied to the most uncertain of all.
class RankTallyError {
 public:
  explicit RankTallyError(Index groups) : groups_{groups}, draws_(groups) {}

  /// Call after each commit. The estimates, which take a pass over the matrices, change only if `estimate`.
  void observe(const RankTally& tally, Index slots, bool estimate) {
    if (tally.draws() == 0) return;
    const auto total = static_cast<double>(tally.draws());
    if (estimate || watched_.empty()) {
      const List<Watched> uncertain = most_uncertain(tally, !watched_.empty());
      largest_variance_ = 0;
      // With a threshold, the reverse of a pair is no longer its complement, and may be the more uncertain.
      if (tally.places(0) != tally.ranks(0)) largest_variance_ = 0.25;
      for (const Watched& index : uncertain) largest_variance_ = std::max(largest_variance_, index.variance);
      if (watched_.empty()) choose(uncertain);
    }
    for (Index g = 0; g < groups_ && !watched_.empty(); ++g) count(tally, g, slots);
    if (!estimate) return;

    inflation_ = 1;
    for (const Watched& index : watched_) inflation_ = std::max(inflation_, inflation_of(index));
    // Where every draw agreed, the rule of three still leaves room for what was never seen.
    half_width_ = std::min(
        1.0, std::max(z * std::sqrt(largest_variance_ * inflation_ / total), 3 * inflation_ / total));
  }

  /// The largest 95% half-width of any rank acceptability or pairwise winning index.
  double half_width() const { return half_width_; }
  /// The worst autocorrelation time measured, in draws.
  double inflation() const { return inflation_; }

  double draws_needed(double precision) const {
    return inflation_ * std::max(z * z * largest_variance_ / (precision * precision), 3 / precision);
  }

 private:
  static constexpr double z = 1.97;  // Student's quantile, for a variance measured on 256 chains.
  static constexpr Index most_watched = 32;
  using Counts = List<Lanes<std::int32_t>>;

  /// "a beats `other`", or "a has the rank `other`".
  struct Watched {
    Index a = 0;
    Index other = 0;
    bool is_pair = false;
    double variance = 0;
    Counts hits = {};
  };

  /// Each alternative's most uncertain rank, and its most uncertain pair with one later in the order.
  /// If only the `largest` matters, it stops at one that is as near to a half as any can be.
  static List<Watched> most_uncertain(const RankTally& tally, bool largest) {
    const auto total = static_cast<double>(tally.draws());
    const Index n = tally.alternatives();
    List<Watched> found;
    bool is_even = false;
    const auto add_nearest_to_half = [&](Index a, bool is_pair, Index first, Index end,
                                         const auto& count_of) {
      Index nearest = first;
      double least = infinity;
      for (Index k = first; k < end; ++k) {
        if (const double distance = std::abs(2 * count_of(k) - total); distance < least) [[unlikely]] {
          least = distance;
          nearest = k;
        }
      }
      is_even = is_even || least <= 1;
      const double variance = (1 - least * least / (total * total)) / 4;
      if (variance > 0) found.push_back({a, is_pair ? tally.order()[nearest] : nearest, is_pair, variance});
    };
    for (Index k = 0; k < n && !(largest && is_even); ++k) {
      const Index a = tally.order()[k];
      add_nearest_to_half(a, false, 0, tally.ranks_counted(),
                          [&](Index rank) { return tally.rank_count(a, rank); });
      add_nearest_to_half(a, true, k + 1, tally.counts_pairs() ? n : 0,
                          [&](Index later) { return tally.win_count(a, tally.order()[later]); });
    }
    return found;
  }

  void choose(List<Watched> candidates) {
    double largest = 0;
    for (const Watched& index : candidates) largest = std::max(largest, index.variance);
    std::erase_if(candidates, [&](const Watched& index) { return index.variance < largest / 2; });
    const Index count = std::min(candidates.count(), most_watched);
    for (Index k = 0; k < count; ++k) {
      watched_.push_back(candidates[k * candidates.count() / count]);
      watched_.back().hits = Counts(groups_);
    }
  }

  void count(const RankTally& tally, Index group, Index slots) {
    using Shorts = Vectors16::Shorts;
    constexpr int width = Vectors16::shorts;
    for (Index s = group; s < slots; s += groups_) {
      for (std::int32_t& draws : draws_[group].lane) ++draws;
      for (LaneMask left = ~tally.counted(s); left != 0; left &= left - 1)
        --draws_[group].lane[std::countr_zero(left)];
    }
    for (Watched& index : watched_) {
      Shorts hits[lanes / width] = {};
      const RankTally::Ranks* const mine = index.is_pair ? tally.places(index.a) : tally.ranks(index.a);
      const RankTally::Ranks* const theirs = index.is_pair ? tally.ranks(index.other) : mine;
      const auto rank = static_cast<std::int16_t>(index.other);
      for (Index s = group; s < slots; s += groups_) {
#pragma GCC unroll 4
        for (int l = 0; l < lanes; l += width) {
          Shorts own;
          Shorts other;
          load(own, mine[s].lane + l);
          load(other, theirs[s].lane + l);
          hits[l / width] -= index.is_pair ? own < other : own == rank;
        }
      }
      const auto added = std::bit_cast<std::array<std::int16_t, lanes>>(hits);
      for (std::size_t l = 0; l < added.size(); ++l) index.hits[group].lane[l] += added[l];
    }
  }

  /// The spread between chains, over that of independent draws. Chains may differ in length.
  double inflation_of(const Watched& index) const {
    double draws = 0, hits = 0, squared_draws = 0, squared_hits = 0, products = 0;
    for (Index g = 0; g < groups_; ++g) {
      for (int l = 0; l < lanes; ++l) {
        const double length = draws_[g].lane[l];
        const double hit = index.hits[g].lane[l];
        draws += length;
        hits += hit;
        squared_draws += length * length;
        squared_hits += hit * hit;
        products += hit * length;
      }
    }
    const double p = hits / draws;
    if (!(p > 0 && p < 1)) return 1;
    return (squared_hits - 2 * p * products + p * p * squared_draws) / (draws * p * (1 - p));
  }

  Index groups_;
  Counts draws_;
  List<Watched> watched_;
  double largest_variance_ = 0.25;
  double inflation_ = 1;
  double half_width_ = 1;
};

}  // namespace rankwise::detail
