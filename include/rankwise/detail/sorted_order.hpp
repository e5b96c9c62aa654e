#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

#include "rankwise/detail/list.hpp"

namespace rankwise::detail {

/// The positions of some numbers, none NaN, in ascending order; equal ones stay in theirs. A radix sort on
/// the leading bits leaves next to nothing to compare.
inline List<std::uint32_t> sorted_order(const List<double>& values) {
  const auto key_of = [](double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);  // Adding 0 turns -0 into 0.
    return bits >> 63 != 0 ? ~bits : bits | std::uint64_t{1} << 63;
  };
  const Index count = values.count();
  if (count == 0) return {};
  double least = values[0];
  double greatest = least;
  for (const double value : values) {
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  const std::uint64_t base = key_of(least);
  const int shift = std::max(0, 32 - std::countl_zero(key_of(greatest) - base));

  // Each item is 32 leading bits, then a position.
  List<std::uint64_t> items(count);
  for (Index i = 0; i < count; ++i) {
    items[i] = (key_of(values[i]) - base) >> shift << 32 | static_cast<std::uint64_t>(i);
  }
  if (count < 200) {
    std::ranges::sort(items);
  } else {
    List<std::uint64_t> moved(count);
    List<std::array<std::uint32_t, 2048>> starts(3);
    for (const std::uint64_t item : items) {
      ++starts[0][item >> 32 & 2047];
      ++starts[1][item >> 43 & 2047];
      ++starts[2][item >> 54];
    }
    for (int digit = 32; auto& next : starts) {
      std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
      for (const std::uint64_t item : items) moved[next[item >> digit & 2047]++] = item;
      items.swap(moved);
      digit += 11;
    }
  }

  List<std::uint32_t> order(count);
  const auto ascending = [&](std::uint32_t a, std::uint32_t b) { return values[a] < values[b]; };
  for (Index first = 0, end = 0; first < count; first = end) {
    for (; end < count && items[end] >> 32 == items[first] >> 32; ++end) {
      order[end] = static_cast<std::uint32_t>(items[end]);
    }
    if (end - first > 1 && !std::is_sorted(order.begin() + first, order.begin() + end, ascending)) {
      std::stable_sort(order.begin() + first, order.begin() + end, ascending);
    }
  }
  return order;
}

}  // namespace rankwise::detail
