#pragma once

#include <cstdint>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// The state of xoshiro128+ (Blackman and Vigna) in each lane.
struct LaneGenerator {
  Lanes<std::uint32_t> words[4]{};

  explicit LaneGenerator(RandomStream& seeds) {
    for (Lanes<std::uint32_t>& each : words) {
      for (std::uint32_t& word : each.lane) word = static_cast<std::uint32_t>(seeds.bits() >> 32);
    }
  }
};

/// Uniform between -1/2 and 1/2.
template <class V>
[[gnu::always_inline]] inline void draw_noise(typename V::Words (&state)[4], typename V::Floats& noise) {
  auto& [a, b, c, d] = state;
  const typename V::Words one_to_two = ((a + d) >> 9) | 0x3F800000U;
  const typename V::Words shifted = b << 9;
  c ^= a;
  d ^= b;
  b ^= c;
  a ^= d;
  c ^= shifted;
  d = (d << 11) | (d >> 21);
  load(noise, &one_to_two);
  noise -= 1.5F;
}

/// The same, in every lane.
template <class V>
[[gnu::always_inline]] inline Lanes<float> draw_lane_noise(LaneGenerator& generator) {
  Lanes<float> noise;
  for (int first = 0; first < lanes; first += V::floats) {
    typename V::Words words[4];
    typename V::Floats drawn;
#pragma GCC unroll 4
    for (int w = 0; w < 4; ++w) load(words[w], generator.words[w].lane + first);
    draw_noise<V>(words, drawn);
#pragma GCC unroll 4
    for (int w = 0; w < 4; ++w) store(generator.words[w].lane + first, words[w]);
    store(noise.lane + first, drawn);
  }
  return noise;
}

inline constexpr float step_noise_width = 0.75F;  // As a share of the chord.

/// The step along a chord that has this much room ahead and behind. It reflects the point about the chord's
/// midpoint and adds noise, folded back at the ends. That is symmetric, so it keeps the uniform distribution,
/// and it travels farther than a fresh uniform point would.
template <class Vec>
[[gnu::always_inline]] inline void reflected_step(const Vec& ahead, const Vec& behind, const Vec& noise,
                                                  Vec& step) {
  const Vec zero{};
  // A slack that rounding took below 0 must block the way, not open the opposite one.
  const Vec high = zero < ahead ? ahead : zero;
  const Vec low = zero < behind ? behind : zero;
  const Vec wanted = high - low + (high + low) * (noise * step_noise_width);
  const Vec off_high = high + high - wanted;
  const Vec off_low = -2 * low - wanted;
  const Vec below = wanted < off_high ? wanted : off_high;
  step = off_low < below ? below : off_low;
}

}  // namespace rankwise::detail
