#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::srmp {

/// Draws a parameter's next value from its whole range, given where the count of broken claims changes.
class HeatBath {
 public:
  using Shorts = detail::Vectors16::Shorts;

  /// The count of broken claims changes by `first` from value `at` on, and by `second` from `then` on.
  struct Event {
    Shorts at{}, first{}, then{}, second{};
  };

  explicit HeatBath(Index greatest_value = 0) : changes_(greatest_value + 3), masses_(greatest_value + 3) {}

  /// Starts afresh from these events.
  void tally(const List<Event>& events, int last) {
    int* changes = changes_.data();
    std::fill_n(changes, last + 3, 0);
    for (const Event& event : events) {
      // Most pairs do not care, and a loop over those that do beats a test of each.
      const Shorts cares = ((event.first | event.second) != 0) & Shorts{1, 2, 4, 8, 16, 32, 64, 128};
      const auto halves = reinterpret_cast<detail::Vectors16::Longs>(cares);
      for (auto left = ((halves[0] | halves[1]) * 0x0001000100010001U) >> 48; left != 0; left &= left - 1) {
        const int lane = std::countr_zero(left);
        changes[event.at[lane]] += event.first[lane];
        changes[event.then[lane]] += event.second[lane];
      }
    }
  }

  void add_from(int value, int change) { changes_[value] += change; }

  void set_temperature(double temperature) {
    const double ratio = std::exp(-1 / temperature);
    double mass = 0x1p36;
    for (int cost = 0; cost < highest_cost; ++cost, mass *= ratio)
      mass_of_[cost] = static_cast<std::uint64_t>(mass);
  }

  /// A value from `first` to `last`, by the Boltzmann weight of the running sum of the changes.
  int draw(int first, int last, RandomStream& random) {
    int* costs = changes_.data();
    int cost = 0;
    int least = std::numeric_limits<int>::max();
    for (int value = first; value <= last; ++value) {
      costs[value] = cost += costs[value];
      least = std::min(least, cost);
    }
    std::uint64_t* masses = masses_.data();
    std::uint64_t sum = 0;
    for (int value = first; value <= last; ++value)
      masses[value] = sum += mass_of_[std::min(costs[value] - least, highest_cost)];
    const auto lot = static_cast<std::uint64_t>(random.below(static_cast<Index>(sum)));
    return static_cast<int>(std::upper_bound(masses + first, masses + last, lot) - masses);
  }

 private:
  static constexpr int highest_cost = 63;  // Above the least, a value that costs this much is never drawn.

  List<int> changes_;
  List<std::uint64_t> masses_;
  std::uint64_t mass_of_[highest_cost + 1] = {};
};

}  // namespace rankwise::srmp
