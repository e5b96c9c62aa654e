#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "rankwise/additive/compatible_set.hpp"
#include "rankwise/detail/additive/compatible_set.hpp"
#include "rankwise/lp/solver.hpp"

namespace rankwise::detail::zoning {

/// A box of weights on a grid of steps from 0 to 1. Side 2j is criterion j's lower limit, and side 2j + 1 its
/// upper one.
struct WeightGrid {
  Index steps = 1;
  List<Index> moved;  ///< How many steps each side is in from its end. 0 leaves it open.

  Interval range(Index j) const {
    return {moved[2 * j] == 0 ? -infinity : share(moved[2 * j], steps),
            moved[2 * j + 1] == 0 ? infinity : share(steps - moved[2 * j + 1], steps)};
  }

  /// The most steps that a side can move in and still hold a weight.
  Index room(Index side, double weight) const {
    const double distance = side % 2 == 0 ? weight : 1 - weight;
    return std::max<Index>(0, static_cast<Index>(std::floor(distance * static_cast<double>(steps) + 1e-7)));
  }

  bool holds(const Matrix& weights, Index draw) const {
    for (Index side = 0; side < moved.count(); ++side) {
      if (moved[side] > 0 && room(side, weights(draw, side / 2)) < moved[side]) return false;
    }
    return true;
  }
};

/// Proves by LP that an alternative is first for every compatible function whose weights lie in a box.
class WeightProver {
 public:
  WeightProver(const CompatibleSet& set, Index alternative, Watch& watch)
      : problem_{set.problem()}, solver_{set.polytope().program()}, alternative_{alternative}, watch_{watch} {
    first_row_ = solver_.model().rows().count();
    for (Index j = 0; j < problem_.weight_map().rows(); ++j) {
      solver_.model().add_row(lp::terms_of(problem_.weight_map().row(j)), lp::unrestricted);
    }
    for (Index b = 0; b < problem_.alternatives(); ++b) {
      if (set.tie_leader(b) == b && b != set.tie_leader(alternative)) rivals_.push_back(b);
    }
    const WeightGrid anywhere{1, List<Index>(2 * problem_.weight_map().rows())};
    std::erase_if(rivals_, [&](Index b) { return is_running() && !loss_to(b, anywhere); });
  }

  /// Moves sides in until the box is proved, losing as few of the given draws as it can. Fails if it loses
  /// all.
  bool shrink(WeightGrid& box, const Matrix& weights, List<Index> draws) {
    std::erase_if(draws, [&](Index i) { return !box.holds(weights, i); });
    // A smaller box keeps what is proved, so each rival is met once.
    for (const Index rival : rivals_) {
      while (const auto loss = loss_to(rival, box)) {
        if (draws.empty() || !is_running() || !loss->optimal() || !cut_off(*loss, box, weights, draws))
          return false;
        std::erase_if(draws, [&](Index i) { return !box.holds(weights, i); });
      }
    }
    return !draws.empty();
  }

  /// The smallest box around one of the draws, if any of those that win most clearly can be proved.
  std::optional<WeightGrid> proved_cell(WeightGrid box, const Matrix& weights, const RowMatrix& thetas,
                                        const List<Index>& draws) {
    List<std::pair<double, Index>> by_lead;
    for (const Index i : draws) {
      double runner_up = -infinity;
      for (const Index b : rivals_)
        runner_up = std::max(runner_up, problem_.features().row(b).dot(thetas.row(i)));
      by_lead.emplace_back(runner_up - problem_.features().row(alternative_).dot(thetas.row(i)), i);
    }
    std::ranges::sort(by_lead);
    for (Index k = 0; k < std::min<Index>(100, by_lead.count()) && is_running(); ++k) {
      for (Index side = 0; side < box.moved.count(); ++side)
        box.moved[side] = box.room(side, weights(by_lead[k].second, side / 2));
      if (is_proved(box)) return box;
    }
    return std::nullopt;
  }

  /// Widens a proved box, then trades its sides against each other to hold more of the draws. Gives their
  /// number, less a little for each limit.
  double grow(WeightGrid& box, const Matrix& weights, const List<Index>& draws) {
    const auto worth = [&](const WeightGrid& other) {
      const Index held = std::ranges::count_if(draws, [&](Index i) { return other.holds(weights, i); });
      const Index limited = other.moved.count() - std::ranges::count(other.moved, 0);
      return static_cast<double>(held) * std::pow(0.97, limited);
    };
    widen(box);
    double best = worth(box);
    const Index budget = programs_ + trading_programs;
    for (Index stride = ceil_div(box.steps, 12); stride > 0 && programs_ < budget;) {
      const double before = best;
      for (Index side = 0; side < box.moved.count() && programs_ < budget; ++side) {
        Index slack = box.steps;
        for (const Index i : draws) {
          if (box.holds(weights, i)) slack = std::min(slack, box.room(side, weights(i, side / 2)));
        }
        WeightGrid trial = box;
        trial.moved[side] = slack + stride;
        if (worth(trial) == 0) continue;
        widen(trial, side);
        widen(trial);
        if (worth(trial) <= best) continue;
        box = trial;
        best = worth(box);
      }
      if (best == before) stride /= 2;
    }
    return best;
  }

 private:
  static constexpr Index trading_programs = 5'000;

  /// Moves the sides out in turn, in ever shorter strides, as far as the proof allows.
  void widen(WeightGrid& box, Index but = -1) {
    const auto try_move = [&](Index side, Index by) {
      if (side == but || box.moved[side] == 0 || !is_running()) return false;
      const Index from = std::exchange(box.moved[side], std::max<Index>(0, box.moved[side] - by));
      if (is_proved(box)) return true;
      box.moved[side] = from;
      return false;
    };
    for (Index stride = ceil_div(box.steps, 12);; stride = ceil_div(stride, 3)) {
      List<Index> sides = indices(box.moved.count());
      while (!sides.empty()) std::erase_if(sides, [&](Index side) { return !try_move(side, stride); });
      if (stride == 1) return;
    }
  }

  bool is_running() { return watch_.keep_going("proving", share(alternative_, problem_.alternatives())); }

  /// The solve that leaves open, or shows, that a rival is better somewhere in the box.
  std::optional<lp::Result> loss_to(Index rival, const WeightGrid& box) {
    for (Index j = 0; 2 * j < box.moved.count(); ++j) {
      const auto [low, high] = box.range(j);
      solver_.model().set_row_bounds(first_row_ + j, {low, high});
    }
    const Vector difference = problem_.difference(alternative_, rival);
    ++programs_;
    lp::Result worst = solver_.optimize(lp::Goal::minimize, lp::terms_of(difference));
    if (worst.optimal() && worst.objective() >= -zero_for(difference)) return std::nullopt;
    return worst;
  }

  bool is_proved(const WeightGrid& box) {
    const auto rival = std::ranges::find_if(rivals_, [&](Index b) { return loss_to(b, box).has_value(); });
    if (rival == rivals_.end()) return true;
    std::rotate(rivals_.begin(), rival, rival + 1);  // It is the likeliest to refute the next box too.
    return false;
  }

  /// Moves one side past a counter-example. The duals say which limits the margin hangs on; a side without
  /// one is taken only where that is much cheaper.
  bool cut_off(const lp::Result& loss, WeightGrid& box, const Matrix& weights,
               const List<Index>& draws) const {
    Index best_side = -1;
    Index best_to = 0;
    double best = 0;
    for (Index side = 0; side < box.moved.count(); ++side) {
      const Index j = side / 2;
      const double weight = problem_.weight_map().row(j).dot(loss.values().transpose());
      const Index to = std::max(box.room(side, weight), box.moved[side]) + 1;
      const Index lost =
          std::ranges::count_if(draws, [&](Index i) { return box.room(side, weights(i, j)) < to; });
      if (lost == draws.count()) continue;
      const double dual = (side % 2 == 0 ? 1 : -1) * loss.duals()[first_row_ + j];
      const double merit = (std::max(dual, 0.0) + 0.02) / (share(lost, draws.count()) + 0.01);
      if (merit <= best) continue;
      best = merit;
      best_side = side;
      best_to = to;
    }
    if (best_side >= 0) box.moved[best_side] = best_to;
    return best_side >= 0;
  }

  const AdditiveProblem& problem_;
  lp::Solver solver_;
  Index alternative_;
  Watch& watch_;
  Index programs_ = 0;
  Index first_row_ = 0;  ///< Of the weights' rows.
  List<Index> rivals_;   ///< Those that can be better somewhere.
};

}  // namespace rankwise::detail::zoning
