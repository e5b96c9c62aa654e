#pragma once

#include <algorithm>
#include <cstddef>
#include <numbers>
#include <utility>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/polytope/lane_pack.hpp"

// Exponentials and logarithms of vectors of floats, to within a few units of the last place.
namespace rankwise::detail {

inline constexpr int float_mantissa_bits = 23;

/// Replaces x, which must be from −126 to 127, by 2^x.
template <class Floats>
[[gnu::always_inline]] inline void raise_two_to(Floats& x) {
  using Integers = decltype(x < Floats{});
  // Adding 1.5 × 2^23 leaves the nearest whole number in the low bits.
  constexpr float rounder = 12582912;
  constexpr int bits_of_rounder = 0x4B400000;
  constexpr float a = std::numbers::ln2_v<float>;
  const Floats shifted = x + rounder;
  Integers whole;
  load(whole, &shifted);
  whole -= bits_of_rounder;
  const Floats f = x - __builtin_convertvector(whole, Floats);
  Floats series = f * (a * a * a * a * a * a / 720) + a * a * a * a * a / 120;
  series = series * f + a * a * a * a / 24;
  series = series * f + a * a * a / 6;
  series = series * f + a * a / 2;
  series = series * f + a;
  series = series * f + 1.0F;
  Integers bits;
  load(bits, &series);
  bits += whole << float_mantissa_bits;
  load(x, &bits);
}

/// Divides a positive x by the power of 2 that brings it between √½ and √2, and adds that power to
/// `exponent`.
template <class Floats>
[[gnu::always_inline]] inline void split_off_exponent(Floats& x, Floats& exponent) {
  using Integers = decltype(x < Floats{});
  constexpr int bits_of_root_of_half = 0x3F3504F3;
  Integers bits;
  load(bits, &x);
  const Integers power = (bits - bits_of_root_of_half) >> float_mantissa_bits;
  bits -= power << float_mantissa_bits;
  load(x, &bits);
  exponent += __builtin_convertvector(power, Floats);
}

/// Replaces a positive x by its logarithm to base 2.
template <class Floats>
[[gnu::always_inline]] inline void take_log2(Floats& x) {
  constexpr float a = 2 * std::numbers::log2e_v<float>;
  Floats exponent{};
  split_off_exponent(x, exponent);
  const Floats s = (x - 1.0F) / (x + 1.0F);
  const Floats square = s * s;
  x = exponent + s * (((square * (a / 7) + a / 5) * square + a / 3) * square + a);
}

template <class Vec, std::size_t... I>
using FloatPack = LanePackOf<float, Vec, std::index_sequence<I...>>;

template <class Vec, std::size_t... I>
[[gnu::always_inline]] inline FloatPack<Vec, I...> exp2_of(const FloatPack<Vec, I...>& x) {
  FloatPack<Vec, I...> result = x;
  (raise_two_to(result.part[I]), ...);
  return result;
}

template <class Vec, std::size_t... I>
[[gnu::always_inline]] inline FloatPack<Vec, I...> log2_of(const FloatPack<Vec, I...>& x) {
  FloatPack<Vec, I...> result = x;
  (take_log2(result.part[I]), ...);
  return result;
}

/// Keeps a long product in range: it stands for product × 2^exponent.
template <class Vec, std::size_t... I>
[[gnu::always_inline]] inline void rescale(FloatPack<Vec, I...>& product, FloatPack<Vec, I...>& exponent) {
  (split_off_exponent(product.part[I], exponent.part[I]), ...);
}

struct ExpKernel {
  float* numbers;
  Index count;

  template <class V>
  [[gnu::always_inline]] void run() const {
    Index done = 0;
    for (; done + V::floats <= count; done += V::floats) one_vector<V>(numbers + done);
    if (done == count) return;
    float rest[V::floats] = {};
    std::copy(numbers + done, numbers + count, rest);
    one_vector<V>(rest);
    std::copy_n(rest, count - done, numbers + done);
  }

 private:
  template <class V>
  [[gnu::always_inline]] static void one_vector(float* at) {
    using Floats = typename V::Floats;
    const Floats widest = Floats{} + 125.0F;
    Floats x;
    load(x, at);
    x *= std::numbers::log2e_v<float>;
    x = x < widest ? x : widest;
    x = -widest < x ? x : -widest;
    raise_two_to(x);
    store(at, x);
  }
};

/// Replaces each x by e^x. Those beyond ±86 count as that.
inline void exp_in_place(float* numbers, Index count, SimdWidth width = SimdWidth::widest) {
  run_vectorised(width, ExpKernel{numbers, count});
}

}  // namespace rankwise::detail
