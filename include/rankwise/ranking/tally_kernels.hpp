#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// Batcher's odd-even merge sort for n keys: pairs to compare and exchange, in an order that stays in cache.
class SortingNetwork {
 public:
  explicit SortingNetwork(Index keys) : keys_{keys} {
    sort(0, static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(keys))));
  }

  const List<std::array<std::uint16_t, 2>>& pairs() const { return pairs_; }

 private:
  void sort(Index first, Index count) {
    if (count < 2 || first >= keys_) return;
    sort(first, count / 2);
    sort(first + count / 2, count / 2);
    if (first + count / 2 < keys_) merge(first, count);
  }

  /// Layer by layer, so that neighbouring pairs never wait on each other.
  void merge(Index first, Index count) {
    for (Index i = 0; i < count / 2; ++i) add(first + i, first + i + count / 2);
    for (Index gap = count / 4; gap > 0; gap /= 2) {
      for (Index i = gap; i + gap < count; ++i) {
        if ((i & gap) != 0) add(first + i, first + i + gap);
      }
    }
  }

  void add(Index upper, Index lower) {
    if (lower < keys_)
      pairs_.push_back({static_cast<std::uint16_t>(upper), static_cast<std::uint16_t>(lower)});
  }

  Index keys_;
  List<std::array<std::uint16_t, 2>> pairs_;
};

/// Ranks the values in every lane, from 0. Each value carries its alternative in its last bits through the
/// network, so values that agree to about 12 digits tie.
struct RankKernel {
  const SortingNetwork& network;
  const Lanes<double>* values;
  Index alternatives;
  double* keys;                // Room for one vector per alternative.
  Lanes<std::int16_t>* ranks;  // Alternative a's are at ranks[a × stride].
  Index stride;
  std::array<std::int16_t, lanes>& winners;  // One alternative of rank 0 in each lane.
  bool& any_tie;
  /// If above 0, a rank counts only those better by more than this, and `places` gets the plain order.
  double indifference;
  Lanes<std::int16_t>* places;

  template <class V>
  [[gnu::always_inline]] void run() const {
    const std::uint64_t mask = std::bit_ceil(static_cast<std::uint64_t>(alternatives)) - 1;
    double* const sorted = keys;
    for (int first = 0; first < lanes; first += V::doubles) {
      for (Index a = 0; a < alternatives; ++a) {
        typename V::Doubles value;
        typename V::Longs bits;
        load(value, values[a].lane + first);
        value += 0.0;  // -0 becomes +0.
        load(bits, &value);
        store(sorted + a * V::doubles, (bits & ~mask) | static_cast<std::uint64_t>(a));
      }
#pragma GCC unroll 4
      for (const auto [upper, lower] : network.pairs()) {
        typename V::Doubles x;
        typename V::Doubles y;
        load(x, sorted + std::size_t{upper} * V::doubles);
        load(y, sorted + std::size_t{lower} * V::doubles);
        store(sorted + std::size_t{upper} * V::doubles, y < x ? x : y);
        store(sorted + std::size_t{lower} * V::doubles, x < y ? x : y);
      }
      for (int l = 0; l < V::doubles; ++l) {
        if (indifference > 0) {
          scatter_with_indifference(sorted + l, V::doubles, first + l, mask);
        } else {
          scatter(sorted + l, V::doubles, first + l, mask);
        }
      }
    }
  }

 private:
  [[gnu::always_inline]] void scatter(const double* sorted, Index step, int lane, std::uint64_t mask) const {
    std::uint64_t previous = std::bit_cast<std::uint64_t>(sorted[0]);
    winners[static_cast<std::size_t>(lane)] = static_cast<std::int16_t>(previous & mask);
    previous = ~previous;
    Index rank = 0;
    bool tied = false;
    for (Index k = 0; k < alternatives; ++k) {
      const auto key = std::bit_cast<std::uint64_t>(sorted[k * step]);
      if ((key ^ previous) > mask) [[likely]] {
        rank = k;
      } else {
        tied = true;
      }
      ranks[static_cast<Index>(key & mask) * stride].lane[lane] = static_cast<std::int16_t>(rank);
      previous = key;
    }
    any_tie = any_tie || tied;
  }

  void scatter_with_indifference(const double* sorted, Index step, int lane, std::uint64_t mask) const {
    any_tie = true;
    for (Index k = 0, rank = 0; k < alternatives; ++k) {
      while (sorted[rank * step] - sorted[k * step] > indifference + 1e-11) ++rank;
      const auto a = static_cast<Index>(std::bit_cast<std::uint64_t>(sorted[k * step]) & mask);
      ranks[a * stride].lane[lane] = static_cast<std::int16_t>(rank);
      places[a * stride].lane[lane] = static_cast<std::int16_t>(k);
    }
  }
};

/// For four alternatives against four others, counts the draws in which each of the first has the better
/// rank.
struct WinsKernel {
  static constexpr int side = 4;
  using Rows = std::array<const Lanes<std::int16_t>*, side>;

  const Rows& winners;
  const Rows& losers;
  Index slots;  // Under 2048, so that a count fits 16 bits.
  int (&wins)[side][side];

  template <class V>
  [[gnu::always_inline]] void run() const {
    constexpr bool has_masks = V::shorts == 32;  // And 32 registers, in place of 16.
    constexpr std::size_t height = has_masks ? 4 : 2;
    for (std::size_t top = 0; top < side; top += height) {
      typename V::Shorts count[height][side] = {};
      for (Index at = 0; at < slots * lanes; at += V::shorts) {
        typename V::Shorts mine[height];
#pragma GCC unroll 4
        for (std::size_t i = 0; i < height; ++i) load(mine[i], &winners[top + i]->lane[0] + at);
#pragma GCC unroll 4
        for (std::size_t j = 0; j < side; ++j) {
          typename V::Shorts theirs;
          load(theirs, &losers[j]->lane[0] + at);
#pragma GCC unroll 4
          for (std::size_t i = 0; i < height; ++i) {
            if constexpr (has_masks) {
              count[i][j] = mine[i] < theirs ? count[i][j] + 1 : count[i][j];
            } else {
              count[i][j] -= mine[i] < theirs;
            }
          }
        }
      }
#pragma GCC unroll 16
      for (std::size_t k = 0; k < height * side; ++k) {
        typename V::Longs packed;
        load(packed, &count[k / side][k % side]);
        std::uint64_t four_sums = 0;
#pragma GCC unroll 8
        for (int l = 0; l < V::doubles; ++l) four_sums += packed[l];
        wins[top + k / side][k % side] = static_cast<int>((four_sums * 0x0001000100010001) >> 48);
      }
    }
  }
};

}  // namespace rankwise::detail
