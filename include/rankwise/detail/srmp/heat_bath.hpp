#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/simd.hpp"
#include "rankwise/detail/srmp/constraints.hpp"

namespace rankwise::srmp::detail {

/// Draws a parameter's next value from its whole range, given where the cost of the broken claims changes.
class HeatBath {
 public:
  /// Eight numbers at once.
  using Shorts = Vectors16::Shorts;

  /// The cost changes by `first` from value `at` on, and by `second` from `then` on.
  struct Event {
    Shorts at{}, first{}, then{}, second{};
  };

  /// For parameters from 0 to `greatest_value`.
  explicit HeatBath(Index greatest_value = 0)
      : changes_(width * (greatest_value / width + 2)), blocks_(changes_.count() / width) {}

  /// Notes changes for the next draw.
  void add(const List<Event>& events) {
    for (const Event& event : events) {
      // Most pairs do not care, and a loop over those that do beats a test of each.
      const Shorts cares = ((event.first | event.second) != 0) & Shorts{1, 2, 4, 8, 16, 32, 64, 128};
      const auto halves = reinterpret_cast<Vectors16::Longs>(cares);
      for (auto left = ((halves[0] | halves[1]) * 0x0001000100010001U) >> 48; left != 0; left &= left - 1) {
        const int lane = std::countr_zero(left);
        add_from(event.at[lane], event.first[lane]);
        add_from(event.then[lane], event.second[lane]);
      }
    }
  }

  /// Notes that the cost changes from `value` on.
  void add_from(int value, int change) {
    changes_[value] = static_cast<std::int16_t>(changes_[value] + change);
  }

  /// From 0.1 to 10, in claims.
  void set_temperature(double temperature) {
    slope_ = static_cast<std::int16_t>(halving * std::numbers::log2e / temperature);
    highest_cost_ = static_cast<std::int16_t>(60 * halving / slope_);
  }

  /// A value from `first` to `last`, by the Boltzmann weight of the running sum of the changes, which it
  /// clears. There may be none past last + 2.
  int draw(int first, int last, RandomStream& random) {
    add_from(0, barrier);
    add_from(first, -barrier);
    add_from(last + 1, barrier);
    const auto end = blocks_.begin() + (last + 2) / width + 1;
    const Shorts least = sum_changes(end - blocks_.begin());
    Floats sums{};
    for (auto block = blocks_.begin(); block != end; ++block) {
      block->bits = unit - lesser(block->bits - least, Shorts{} + highest_cost_) * slope_;
      const auto two = reinterpret_cast<Vectors16::Words>(block->bits);
      block->sums = sums += reinterpret_cast<Floats>(two << 16) + reinterpret_cast<Floats>(two >> 16 << 16);
    }
    // First a lane of the sums, then a block, and then one of the two values that the lane holds there.
    const float half = sums[0] + sums[1];
    const double lot = random.uniform() * (half + sums[2] + sums[3]);
    const int lane = int{lot > sums[0]} + int{lot > half} + int{lot > half + sums[2]};
    const double mass = random.uniform() * sums[lane];
    auto block = blocks_.begin();
    for (Index left = end - block; left > 1; left -= left / 2)
      block += block[left / 2 - 1].sums[lane] < mass ? left / 2 : 0;
    const float one = mass_of(block->bits[2 * lane]);
    const int second = random.uniform() * (one + mass_of(block->bits[2 * lane + 1])) > one ? 1 : 0;
    return std::clamp(static_cast<int>(width * (block - blocks_.begin())) + 2 * lane + second, first, last);
  }

 private:
  using Floats = Vectors16::Floats;
  static constexpr Index width = Vectors16::shorts;
  /// The cost of a value out of range. It is above that of all claims, and their sum fits in 16 bits.
  static constexpr int barrier = 16'000;
  static_assert(limits::srmp_claims < barrier - 1000);
  // A float's upper 16 bits are nearly linear in its logarithm, which gives exp() to within 6%.
  static constexpr std::int16_t unit = 0x3F80;
  static constexpr int halving = 0x80;

  struct Block {
    Shorts bits{};  // The costs of eight values, and then their masses.
    Floats sums{};  // Of the masses so far.
  };

  static float mass_of(std::int16_t bits) { return std::bit_cast<float>(std::int32_t{bits} << 16); }
  static Shorts lesser(Shorts a, Shorts b) { return a < b ? a : b; }

  /// Turns the changes into costs, and returns the least of them in every lane.
  Shorts sum_changes(Index blocks) {
    constexpr Shorts zero{};
    Shorts before{};
    Shorts least = zero + barrier;
    for (Index b = 0; b < blocks; ++b) {
      Shorts costs;
      load(costs, &changes_[b * width]);
      store(&changes_[b * width], zero);
      costs += __builtin_shufflevector(costs, zero, 8, 0, 1, 2, 3, 4, 5, 6);
      costs += __builtin_shufflevector(costs, zero, 8, 8, 0, 1, 2, 3, 4, 5);
      costs += __builtin_shufflevector(costs, zero, 8, 8, 8, 8, 0, 1, 2, 3);
      least = lesser(least, blocks_[b].bits = costs + before);
      before += __builtin_shufflevector(costs, costs, 7, 7, 7, 7, 7, 7, 7, 7);
    }
    least = lesser(least, __builtin_shufflevector(least, least, 4, 5, 6, 7, 0, 1, 2, 3));
    least = lesser(least, __builtin_shufflevector(least, least, 2, 3, 0, 1, 6, 7, 4, 5));
    return zero + std::min<std::int16_t>(least[0], least[1]);
  }

  List<std::int16_t> changes_;
  List<Block> blocks_;
  std::int16_t slope_ = 1;
  std::int16_t highest_cost_ = 0;  // Above the least, a value that costs this much is never drawn.
};

}  // namespace rankwise::srmp::detail
