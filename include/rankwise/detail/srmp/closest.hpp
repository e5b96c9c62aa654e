#pragma once

#include <cmath>
#include <cstdlib>

#include "rankwise/detail/srmp/constraints.hpp"
#include "rankwise/models/srmp.hpp"

namespace rankwise::srmp::detail {

/// How far apart two models are: the changes in each weight's share, plus those in each cut as a share of its
/// criterion's levels, plus 1 if the order differs.
inline double distance(const Constraints& shape, const Candidate& a, const Candidate& b) {
  double sum = std::ranges::equal(a.height, b.height) ? 0 : 1;
  for (int j = 0; j < shape.criteria; ++j) {
    sum += std::abs(share(a.weight[j], a.total_weight()) - share(b.weight[j], b.total_weight()));
    for (int h = 0; h < shape.profiles; ++h)
      sum += share(std::abs(a.cut[a.step_of(h)].on[j] - b.cut[b.step_of(h)].on[j]), shape.level_count.on[j]);
  }
  return sum;
}

/// Moves each parameter of a model that fits towards the target's, for as long as it fits and gets nearer.
inline Candidate pulled_towards(const Constraints& constraints, Candidate model, const Candidate& target) {
  constexpr int fine_total_weight = 1000;
  constexpr double least_progress = 1e-3;
  const int factor = std::max(1, fine_total_weight / model.total_weight());
  for (int& weight : model.weight) weight *= factor;
  const auto pull = [&](int& value, int goal) {
    int good = value;
    double nearest = distance(constraints, model, target);
    for (value = goal; value != good; value = good + (goal - good) / 2) {
      const double now = distance(constraints, model, target);
      const bool is_better = now < nearest && constraints.fit(model);
      (is_better ? good : goal) = value;
      if (is_better) nearest = now;
    }
  };
  const int free_profiles = constraints.known_cuts.empty() ? constraints.profiles : 0;
  for (double before = infinity; distance(constraints, model, target) < before - least_progress;) {
    before = distance(constraints, model, target);
    for (int j = 0; j < constraints.criteria; ++j) {
      const auto cut = [&](int h) -> int& { return model.cut[model.step_of(h)].on[j]; };
      for (int h = 0; h < free_profiles; ++h) {
        const int high = h + 1 < constraints.profiles ? cut(h + 1) : constraints.level_count.on[j];
        pull(cut(h), std::clamp(target.cut[target.step_of(h)].on[j], h > 0 ? cut(h - 1) : 0, high));
      }
      const double goal = share(target.weight[j], target.total_weight()) * model.total_weight();
      const double most =
          static_cast<double>(limits::srmp_total_weight - model.total_weight() + model.weight[j]);
      pull(model.weight[j], static_cast<int>(std::clamp(std::round(goal), 1.0, most)));
    }
  }
  return model;
}

}  // namespace rankwise::srmp::detail
