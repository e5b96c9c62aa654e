#pragma once

#include <cmath>
#include <numbers>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/polytope/lane_math.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// The logarithm of the probability of some labels that name the same classes, under an ordered logit with
/// slips. A row's margin is by how much its value, times the sharpness, is inside one end of those classes.
struct LabelLikelihood {
  /// Arrays are padded to a multiple of this.
  static constexpr Index padding = 16;

  const float* margins;
  const float* change;   ///< The margins are taken at `step` times this.
  const float* counted;  ///< 1 for a row, and 0 for padding.
  Index size;
  float step;
  float width;   ///< The margin at the classes' other end, or 0 if they have only one.
  float sound;   ///< The probability of no slip.
  float chance;  ///< That of a slip which gives this label.
  double* sum;   ///< The result is added here.

  template <class Vectors>
  [[gnu::always_inline]] void run() const {
    using Floats = typename Vectors::Floats;
    // The product is kept as mantissas and exponents, so one logarithm serves all rows.
    Floats product = Floats{} + 1;
    Floats exponents{};
    for (Index i = 0; i < size; i += Vectors::floats) {
      Floats margin;
      Floats slope;
      Floats counts;
      load(margin, margins + i);
      load(slope, change + i);
      load(counts, counted + i);
      margin += step * slope;
      Floats inside = margin;
      to_logistic(inside);
      if (width > 0) {
        Floats beyond = margin - width;
        to_logistic(beyond);
        inside = inside > beyond ? inside - beyond : Floats{};
      }
      product *= (sound * inside + chance) * counts + (1 - counts);
      split_off_exponent(product, exponents);
    }
    double whole = 1;
    double exponent = 0;
    for (int lane = 0; lane < Vectors::floats; ++lane) {
      whole *= static_cast<double>(product[lane]);
      exponent += static_cast<double>(exponents[lane]);
    }
    *sum += std::log(whole) + std::numbers::ln2 * exponent;
  }

  /// 1 / (1 + exp(-x)), to single precision.
  template <class Floats>
  [[gnu::always_inline]] static void to_logistic(Floats& x) {
    constexpr float reach = 100;
    x *= -std::numbers::log2e_v<float>;
    x = x < reach ? x : Floats{} + reach;
    x = x > -reach ? x : Floats{} - reach;
    raise_two_to(x);
    x = 1 / (1 + x);
  }
};

}  // namespace rankwise::detail
