#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <utility>

#include "rankwise/detail/list.hpp"

namespace rankwise {

/// One of the independent streams of a seed. Unlike the standard distributions, it draws the same numbers
/// with every standard library. The generator is xoshiro256++ (Blackman and Vigna), seeded by SplitMix64.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t seed, std::uint64_t stream = 0) {
    // Scrambling the seed first keeps (seed 1, stream 2) apart from (seed 2, stream 1).
    std::uint64_t counter = scramble(scramble(seed + golden_gap) + stream);
    for (std::uint64_t& word : state_) word = scramble(counter += golden_gap);
  }

  std::uint64_t bits() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  /// Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(static_cast<std::int64_t>(bits() >> 12)) + 0.5) * 0x1p-52; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }

  /// One of 0, ..., count - 1.
  Index below(Index count) { return static_cast<Index>(uniform() * static_cast<double>(count)); }

  double exponential() { return -std::log(uniform()); }

  double normal() {
    const double radius = std::sqrt(2 * exponential());
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  template <class Range>
  void shuffle(Range& items) {
    const auto first = std::begin(items);
    for (Index i = std::ssize(items) - 1; i > 0; --i) std::swap(first[i], first[below(i + 1)]);
  }

 private:
  static constexpr std::uint64_t golden_gap = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  }

  std::array<std::uint64_t, 4> state_{};
};

}  // namespace rankwise
