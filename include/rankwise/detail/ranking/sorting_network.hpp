#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// Batcher's bitonic sort, for rows of keys that are each one vector: it sorts every lane, least first. A
/// step keeps eight rows in registers for three layers of the network, which saves two thirds of the stores.
class SortingNetwork {
 public:
  explicit SortingNetwork(Index keys) : keys_{keys} {
    plan_sort(0, static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(keys))));
  }

  /// The rows that sort() touches. Those past the keys must hold a key that no other exceeds.
  Index rows() const { return keys_ + 8; }

  template <class Vec>
  [[gnu::always_inline]] void sort(std::byte* rows) const {
    Vec key[8];
    for (std::byte *next = rows, *end = rows + keys_ * Index{sizeof(Vec)}; next < end; next += sizeof key) {
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; ++k) load(key[k], next + k * sizeof(Vec));
#pragma GCC unroll 19
      for (const auto& [low, high] : sort_eight) order(key[low], key[high]);
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; ++k) store(next + k * sizeof(Vec), key[k]);
    }
    for (const Step& step : steps_) {
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; ++k) load(key[k], rows + step.from[k] * sizeof(Vec));
#pragma GCC unroll 12
      for (const auto& [low, high] : merge_eight) order(key[low], key[high]);
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; ++k) store(rows + step.to[k] * sizeof(Vec), key[k]);
    }
  }

 private:
  using Rows = std::array<std::uint16_t, 8>;
  /// Rows that rise and then fall, or the reverse, and the same rows in ascending order.
  struct Step {
    Rows from, to;
  };

  static constexpr int sort_eight[19][2] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6},
                                            {5, 7}, {1, 2}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                            {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
  static constexpr int merge_eight[12][2] = {{0, 4}, {1, 5}, {2, 6}, {3, 7}, {0, 2}, {1, 3},
                                             {4, 6}, {5, 7}, {0, 1}, {2, 3}, {4, 5}, {6, 7}};

  template <class Vec>
  [[gnu::always_inline]] static void order(Vec& low, Vec& high) {
    const Vec least = low < high ? low : high;
    high = high < low ? low : high;
    low = least;
  }

  /// Depth first, so that the rows stay in cache.
  void plan_sort(Index first, Index count) {
    if (count <= 8 || first >= keys_) return;
    plan_sort(first, count / 2);
    plan_sort(first + count / 2, count / 2);
    if (first + count / 2 >= keys_) return;
    for (Index i = 0, gap = count / 8; i < gap; ++i)
      add_step([&](Index k) { return k < 4 ? first + i + k * gap : first + count - 1 - i - (k - 4) * gap; });
    for (Index span = count / 8; span > 1; span /= 8) {
      const Index gap = std::max<Index>(span / 8, 1);
      for (Index base = first; base < std::min(first + count, keys_); base += 8 * gap) {
        for (Index i = 0; i < gap; ++i) add_step([&](Index k) { return base + i + k * gap; });
      }
    }
  }

  template <class RowOf>
  void add_step(const RowOf& row_of) {
    Step step{};
    for (Index k = 0; k < 8; ++k) {
      const Index row = row_of(k);
      step.from[static_cast<std::size_t>(k)] = static_cast<std::uint16_t>(row < keys_ ? row : keys_ + k);
    }
    step.to = step.from;
    if (row_of(4) > row_of(7)) std::reverse(step.to.begin() + 4, step.to.end());
    if (row_of(1) < keys_) steps_.push_back(step);
  }

  Index keys_;
  List<Step> steps_;
};

}  // namespace rankwise::detail
