#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/additive/problem.hpp"

namespace rankwise::oracle {

inline constexpr double least_price_weight = 0.3;

/// A is one level above B on taste and on looks, and is preferred although it has the worst price and B the
/// best. So one of those two steps must be huge, and its criterion must take nearly all the other weight.
/// Tasty, the first row, beats Pretty, the second, where that criterion is taste.
inline AdditiveProblem two_mode_problem(Index taste_levels, Index looks_levels, Sense sense = Sense::strict) {
  const auto graded = [](const char* name, Index count) {
    Labels levels;
    for (Index k = 0; k < count; ++k) levels.push_back(detail::concat("level ", k));
    return ordinal(name, levels);
  };
  const auto best_taste = static_cast<double>(taste_levels - 1);
  const auto best_looks = static_cast<double>(looks_levels - 1);
  const Table table{{graded("taste", taste_levels), graded("looks", looks_levels),
                     minimize("price", {.range = Interval{10, 20}})},
                    {{"Tasty", {best_taste, 0, 15}},
                     {"Pretty", {0, best_looks, 15}},
                     {"A", {5, 5, 20}},
                     {"B", {4, 4, 10}}}};
  Statements said;
  said.chain({"A", "B"}, sense);
  said.weight_between("price", least_price_weight, 1);
  return {table, Linear{}, said};
}

struct TwoModeTruth {
  double tasty_wins = 0;
  double probability = 0;  ///< Of the statements.
};

/// By quadrature. One step of a shape that is uniform over k steps exceeds x with probability (1 − x)^(k −
/// 1).
inline TwoModeTruth two_mode_truth(Index taste_levels, Index looks_levels) {
  constexpr int prices = 120, splits = 160, steps = 40;
  double mass[2] = {};
  for (int p = 0; p < prices; ++p) {
    const double price = std::lerp(least_price_weight, 0.5, (p + 0.5) / prices);
    for (int s = 0; s < splits; ++s) {
      // The integral runs over the step of the lighter criterion, on which the other's chance depends
      // smoothly.
      const bool is_taste = 2 * s >= splits;
      const double heavy = (1 - price) * std::max(s + 0.5, splits - s - 0.5) / splits;
      const double light = 1 - price - heavy;
      const auto heavy_power = static_cast<double>((is_taste ? taste_levels : looks_levels) - 2);
      const auto light_power = static_cast<double>((is_taste ? looks_levels : taste_levels) - 2);
      for (int k = 0; k < steps; ++k) {
        const double root = (k + 0.5) / steps;
        const double density = 2 * root * light_power * std::pow(1 - root * root, light_power - 1) / steps;
        const double needed = std::clamp((price - light * root * root) / heavy, 0.0, 1.0);
        mass[is_taste ? 0 : 1] += 2 * (1 - price) * density * std::pow(1 - needed, heavy_power);
      }
    }
  }
  return {mass[0] / (mass[0] + mass[1]),
          (mass[0] + mass[1]) * (0.5 - least_price_weight) / (prices * splits)};
}

}  // namespace rankwise::oracle
