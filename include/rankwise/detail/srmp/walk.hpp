#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/srmp/constraints.hpp"
#include "rankwise/models/srmp.hpp"

namespace rankwise::srmp::detail {

/// Moves a model about among those that fit, by slice sampling. Left to run, it makes the cuts uniform over
/// the levels and the weights uniform over their simplex, within the part that single moves can reach.
class Walk {
 public:
  Walk(const Constraints& constraints, RandomStream& random) : given_{constraints}, random_{random} {}

  /// Redraws the order, each cut and each weight once.
  void sweep(Candidate& model) {
    if (given_.known_order.empty() && given_.profiles > 1) swap_steps(model);
    if (given_.known_cuts.empty()) {
      for (int step = 0; step < given_.profiles; ++step) {
        for (int j = 0; j < given_.criteria; ++j) move_cut(model, step, j);
      }
    }
    move_weights(model);
  }

 private:
  static constexpr int mean_weight = 1 << 16;
  static constexpr int rescale_below = 64;  // Weights this many times too small are scaled up first.

  /// Draws from low..high until fits(value), closing in on `current`, which does.
  template <class Fits>
  int slice(int current, int low, int high, const Fits& fits) {
    while (true) {
      const int value = low + static_cast<int>(random_.below(high - low + 1));
      if (value == current || fits(value)) return value;
      (value < current ? low : high) = value < current ? value + 1 : value - 1;
    }
  }

  void swap_steps(Candidate& model) {
    const Index a = random_.below(given_.profiles);
    const Index b = random_.below(given_.profiles);
    if (a == b) return;
    Candidate swapped = model;
    std::swap(swapped.cut[a], swapped.cut[b]);
    std::swap(swapped.height[a], swapped.height[b]);
    if (given_.fit(swapped)) model = swapped;
  }

  void move_cut(Candidate& model, int step, int j) {
    int& cut = model.cut[step].on[j];
    const int height = model.height[step];
    const int low = height == 0 ? 0 : model.cut[model.step_of(height - 1)].on[j];
    const int high =
        height + 1 == given_.profiles ? given_.level_count.on[j] : model.cut[model.step_of(height + 1)].on[j];
    const int before = cut;
    cut = slice(before, low, high, [&](int value) {
      cut = value;
      const int first = std::min(before, value);
      const auto passed = static_cast<unsigned>(std::abs(value - before));
      return std::ranges::all_of(given_.pairs, [&](const Pair& pair) {
        // Only a pair of which the cut passes exactly one side can change.
        const bool left = static_cast<unsigned>(pair.left.on[j] - first) < passed;
        const bool right = static_cast<unsigned>(pair.right.on[j] - first) < passed;
        return left == right || given_.holds(model, pair);
      });
    });
  }

  /// Independent exponential weights are uniform on the simplex.
  void move_weights(Candidate& model) {
    const int factor = mean_weight * given_.criteria / rescale_below > model.total_weight()
                           ? mean_weight * given_.criteria / model.total_weight()
                           : 1;
    for (int& weight : model.weight) weight *= factor;
    for (int j = 0; j < given_.criteria; ++j) {
      Coalition equals = 0;
      for (int other = 0; other < given_.criteria; ++other)
        equals |= unsigned{model.weight[other] == model.weight[j]} << other;
      // Weights that statements hold equal can only move together.
      if (equals != 1U << j) move_weight(model, equals);
      move_weight(model, 1U << j);
    }
  }

  void move_weight(Candidate& model, Coalition group) {
    const auto set = [&](int value) {
      for (Coalition rest = group; rest != 0; rest &= rest - 1) model.weight[std::countr_zero(rest)] = value;
    };
    const int current = model.weight[std::countr_zero(group)];
    const double room =
        std::min<double>(random_.exponential() * mean_weight,
                         static_cast<double>(limits::srmp_total_weight - model.total_weight()));
    set(slice(current, 1, current + static_cast<int>(room) / std::popcount(group), [&](int value) {
      set(value);
      // The pair that refused the last value is likely to refuse the next.
      if (!given_.pairs.empty() && !given_.holds(model, given_.pairs[refuser_])) return false;
      const auto broken =
          std::ranges::find_if(given_.pairs, [&](const Pair& pair) { return !given_.holds(model, pair); });
      if (broken != given_.pairs.end()) refuser_ = broken - given_.pairs.begin();
      return broken == given_.pairs.end() && given_.rows_hold(model);
    }));
  }

  const Constraints& given_;
  RandomStream& random_;
  Index refuser_ = 0;
};

}  // namespace rankwise::srmp::detail
