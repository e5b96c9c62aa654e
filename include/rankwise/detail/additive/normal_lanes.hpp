#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/polytope/lane_math.hpp"

namespace rankwise::detail {

/// Replaces x, which must not be negative, by its square root. Vector types have no portable one.
template <class Floats>
[[gnu::always_inline]] inline void take_square_root(Floats& x) {
  // Halving the exponent's bits gives 1 / √x to 4%, and each Newton step squares that error.
  constexpr int bits_of_first_guess = 0x5F3759DF;
  decltype(x < Floats{}) bits;
  load(bits, &x);
  bits = bits_of_first_guess - (bits >> 1);
  Floats inverse;
  load(inverse, &bits);
  const Floats half = x * 0.5F;
  inverse *= 1.5F - half * inverse * inverse;
  inverse *= 1.5F - half * inverse * inverse;
  inverse *= 1.5F - half * inverse * inverse;
  x *= inverse;
}

/// Box and Muller's method, on a xoshiro128+ generator in each lane. Its draws reach 6.6 deviations.
struct NormalKernel {
  const std::array<Lanes<std::uint32_t>, 4>& seeds;
  Lanes<float>* out;
  Index count;

  template <class V>
  [[gnu::always_inline]] void run() const {
    using Floats = typename V::Floats;
    using Words = typename V::Words;
    using Integers = decltype(Floats{} < Floats{});
    for (int l = 0; l < lanes; l += V::floats) {
      Words state[4];
      for (std::size_t k = 0; k < seeds.size(); ++k) load(state[k], seeds[k].lane + l);
      for (Index row = 0; row < count; row += 2) {
        Words word;
        advance(state, word);
        Floats radius =
            (__builtin_convertvector(reinterpret_cast<Integers>(word >> 1), Floats) + 0.5F) * 0x1p-31F;
        take_log2(radius);
        radius *= -2 * std::numbers::ln2_v<float>;
        radius = radius > Floats{} ? radius : Floats{};
        take_square_root(radius);

        // A quarter of the angle lies within ±π/4, where short series do. It is then doubled twice.
        advance(state, word);
        const Floats x = __builtin_convertvector(reinterpret_cast<Integers>(word), Floats) *
                         (0x1p-33F * std::numbers::pi_v<float>);
        const Floats s = x * x;
        const Floats sine = x * (((s * (-1.0F / 5040) + 1.0F / 120) * s - 1.0F / 6) * s + 1.0F);
        const Floats cosine = (((s * (1.0F / 40320) - 1.0F / 720) * s + 1.0F / 24) * s - 0.5F) * s + 1.0F;
        const Floats half_sine = 2.0F * sine * cosine;
        const Floats half_cosine = 1.0F - 2.0F * sine * sine;
        const Floats one = radius * 2.0F * half_sine * half_cosine;
        const Floats other = radius * (1.0F - 2.0F * half_sine * half_sine);
        store(out[row].lane + l, one);
        if (row + 1 < count) store(out[row + 1].lane + l, other);
      }
    }
  }

 private:
  template <class Words>
  [[gnu::always_inline]] static void advance(Words (&state)[4], Words& word) {
    word = state[0] + state[3];
    const Words shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = state[3] << 11 | state[3] >> 21;
  }
};

/// Independent standard normals in every lane of every row.
inline void fill_with_normals(RandomStream& random, List<Lanes<float>>& rows,
                              SimdWidth width = SimdWidth::widest) {
  std::array<Lanes<std::uint32_t>, 4> seeds{};
  for (Lanes<std::uint32_t>& words : seeds) {
    for (std::uint32_t& word : words.lane) word = static_cast<std::uint32_t>(random.bits());
  }
  run_vectorised(width, NormalKernel{seeds, rows.data(), rows.count()});
}

}  // namespace rankwise::detail
