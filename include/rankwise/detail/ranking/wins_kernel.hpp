#pragma once

#include <array>
#include <cstdint>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// For four alternatives against four others, counts the draws in which each of the first has the better
/// rank.
struct WinsKernel {
  static constexpr int side = 4;
  using Rows = std::array<const Lanes<std::int16_t>*, side>;
  using Counts = std::uint16_t[side][side];

  const Rows& winners;
  const Rows& losers;
  Index slots;  // Under 2048, so that a count fits 16 bits.
  Counts& wins;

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
#pragma GCC unroll 4
      for (std::size_t i = 0; i < height; ++i) add_up<V>(count[i], wins[top + i]);
    }
  }

 private:
  /// The four sums travel in one word, so the lanes are crossed only once.
  template <class V>
  [[gnu::always_inline]] static void add_up(const typename V::Shorts (&count)[side],
                                            std::uint16_t (&to)[side]) {
    typename V::Longs packed{};
#pragma GCC unroll 4
    for (int j = 0; j < side; ++j) {
      auto sums = reinterpret_cast<typename V::Longs>(count[j]);
      sums += sums << 32;
      sums += sums << 16;
      packed = packed >> 16 | (sums & 0xFFFF000000000000);
    }
    std::uint64_t total = 0;
    for (int l = 0; l < V::doubles; ++l) total += packed[l];
#pragma GCC unroll 4
    for (int j = 0; j < side; ++j) to[j] = static_cast<std::uint16_t>(total >> 16 * j);
  }
};

}  // namespace rankwise::detail
