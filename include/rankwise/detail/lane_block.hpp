#pragma once

#include <bit>
#include <cstdint>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// The draws that advance together: a row for each quantity.
using Block = List<Lanes<double>>;

/// A bit for each lane, set where its draw counts.
using LaneMask = std::uint32_t;

constexpr LaneMask first_lanes(Index count) {
  return count >= lanes ? ~LaneMask{0} : (LaneMask{1} << count) - 1;
}

inline Lanes<double> in_every_lane(double value) {
  Lanes<double> all{};
  for (double& lane : all.lane) lane = value;
  return all;
}

/// Adds the lanes that count, of as many quantities as there are sums.
inline void add_lanes(const Lanes<double>* quantities, LaneMask counted, Block& sums) {
  Lanes<double> counts = in_every_lane(1);
  for (LaneMask left = ~counted; left != 0; left &= left - 1) counts.lane[std::countr_zero(left)] = 0;
  for (Lanes<double>& sum : sums) {
    const Lanes<double> quantity = *quantities++;
    for (int l = 0; l < lanes; ++l) sum.lane[l] += counts.lane[l] * quantity.lane[l];
  }
}

}  // namespace rankwise::detail
