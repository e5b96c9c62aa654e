#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/random.hpp"
#include "rankwise/detail/additive/row_probe.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/work_budget.hpp"

namespace rankwise::detail {

/// Anneals θ towards meeting as many optional rows as it can. Each step takes a line through θ, on which the
/// count changes only where a row is crossed, and jumps to a stretch of it that breaks few. The required rows
/// and θ ≥ 0 end the line, and the sum of θ never changes.
class FewestBrokenWalk {
 public:
  /// No row is an equality. `start` meets the required ones.
  FewestBrokenWalk(const Rows& required, const Rows& optional, Vector start)
      : required_{required.count()},
        rows_{Matrix::Zero(required.count() + optional.count(), start.size())},
        values_(rows_.rows()),
        theta_{std::move(start)} {
    for (Index i = 0; i < rows_.rows(); ++i) {
      const PreferenceRow& row = i < required_ ? required[i] : optional[i - required_];
      const double scale = row.scale();
      for (const auto& [k, coefficient] : row.terms) rows_(i, k) += coefficient / scale;
      values_[i] = row.value / scale + (row.sense == Sense::strict ? tolerance::clear_gap : -tolerance::tie);
    }
  }

  /// The best θ that it met.
  Vector run(Watch& watch) && {
    constexpr Index steps_for_a_parameter = 600;
    constexpr Index most_entries_visited = 60'000'000;
    constexpr double first_temperature = 2;
    constexpr double last_temperature = 0.25;
    const Index steps = std::min(steps_for_a_parameter * theta_.size(), most_entries_visited / rows_.rows());
    slacks_ = rows_ * theta_ - values_;
    Vector best = theta_;
    Index fewest = (slacks_.tail(slacks_.size() - required_).array() < 0).count();
    Index broken = fewest;
    for (Index s = 0; s < steps && theta_.size() > 1; ++s) {
      const double done = share(s, steps);
      if (!watch.keep_going("repair", done)) break;
      broken += step(first_temperature * std::pow(last_temperature / first_temperature, done));
      if (broken < fewest) best = theta_;
      fewest = std::min(fewest, broken);
    }
    return best;
  }

 private:
  /// The line is cut to about so many crossings, since far ones lead nowhere better.
  static constexpr Index crossings_wanted = 64;

  /// Moves mass between two parameters. Returns by how many the broken rows rose.
  Index step(double temperature) {
    const Index to = random_.below(theta_.size());
    const Index from = (to + 1 + random_.below(theta_.size() - 1)) % theta_.size();
    rates_ = rows_.col(to) - rows_.col(from);
    double low = std::max(-theta_[to], -reach_);
    double high = std::min(theta_[from], reach_);
    for (Index i = 0; i < required_; ++i) {
      if (rates_[i] > 0) low = std::max(low, -slacks_[i] / rates_[i]);
      if (rates_[i] < 0) high = std::min(high, -slacks_[i] / rates_[i]);
    }
    if (!(low < high)) return 0;
    crossings_.clear();
    Index rise = 0;  // At the low end.
    for (Index i = required_; i < rates_.size(); ++i) {
      if (std::abs(slacks_[i]) > reach_ * std::abs(rates_[i])) continue;
      const bool is_broken_low = slacks_[i] + low * rates_[i] < 0;
      rise += Index{is_broken_low} - Index{slacks_[i] < 0};
      if (is_broken_low != (slacks_[i] + high * rates_[i] < 0))
        crossings_.emplace_back(-slacks_[i] / rates_[i], is_broken_low ? -1 : 1);
    }
    reach_ = std::min(1.0, reach_ * (crossings_.count() > crossings_wanted ? 0.8 : 1.25));
    std::ranges::sort(crossings_);
    crossings_.emplace_back(high, 0);

    // With Gumbel noise, the least score is a draw by the stretches' Boltzmann weights.
    double least = infinity;
    double moved = 0;
    Index chosen_rise = 0;
    for (const auto& [end, change] : crossings_) {
      const double score = static_cast<double>(rise) + temperature * std::log(random_.exponential());
      if (end - low > tolerance::clear_gap && score < least) {
        least = score;
        moved = (low + end) / 2;
        chosen_rise = rise;
      }
      low = end;
      rise += change;
    }
    theta_[to] += moved;
    theta_[from] -= moved;
    slacks_ += moved * rates_;
    return chosen_rise;
  }

  Index required_;
  Matrix rows_;
  Vector values_;
  Vector theta_;
  Vector slacks_;
  Vector rates_;
  List<std::pair<double, Index>> crossings_;
  double reach_ = 1;
  RandomStream random_{0};
};

/// Whether a row holds at a point, beyond doubt if it is strict.
inline bool clearly_holds(const PreferenceRow& row, const Vector& point, double min_margin) {
  const double slack = lp::evaluate(row.terms, point).value - row.value;
  if (row.sense == Sense::strict) return slack > min_margin + tolerance::solver_step * row.scale();
  return (row.sense == Sense::equal ? -std::abs(slack) : slack) >= -tolerance::drift * row.scale();
}

}  // namespace rankwise::detail
