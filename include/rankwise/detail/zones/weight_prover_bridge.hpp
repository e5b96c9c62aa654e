#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "rankwise/detail/work_budget.hpp"
#include "rankwise/detail/zones/rival_programs_bridge.hpp"

namespace rankwise::detail::zoning {

/// Finds boxes of weights in which it is proved that no rival is better, and that hold many of some draws.
class WeightProver {
 public:
  /// `weights` has a row for each draw, and must outlive it.
  WeightProver(const Matrix& weights, Watch& watch, double progress)
      : weights_{weights}, budget_{watch, "proving"}, progress_{progress} {}

  void add(const CompatibleSet& set, const View& view, Index alternative) {
    programs_.add(set, view, alternative);
  }

  /// Forgets the rivals that are better nowhere.
  void drop_harmless_rivals() {
    const WeightGrid anywhere{1, List<Index>(2 * weights_.cols())};
    std::erase_if(programs_.rivals(),
                  [&](Rival& rival) { return is_running() && !RivalPrograms::can_win(rival, anywhere); });
  }

  /// The versions of the table in which the box is not proved, in ascending order. Nothing if the run is
  /// stopped while thousands of rivals are left.
  std::optional<List<Index>> versions_against(const WeightGrid& box) {
    constexpr Index rivals_between_polls = 2000;
    List<Index> against;
    Index tried = 0;
    for (Rival& rival : programs_.rivals()) {
      if (++tried % rivals_between_polls == 0 && !is_running()) return std::nullopt;
      if (std::ranges::count(against, rival.version) == 0 && RivalPrograms::can_still_win(rival, box))
        against.push_back(rival.version);
    }
    std::ranges::sort(against);
    return against;
  }

  /// Moves sides in until the box is proved, losing as few of the given draws as it can. Fails if it loses
  /// all.
  bool shrink(WeightGrid& box, List<Index> draws) {
    const auto is_outside = [&](Index i) { return !box.holds(weights_, i); };
    std::erase_if(draws, is_outside);
    // A smaller box keeps what is proved, so each rival is met once.
    for (Rival& rival : programs_.rivals()) {
      while (RivalPrograms::can_win(rival, box)) {
        if (draws.empty() || !is_running() || rival.worst.size() == 0 || !cut_off(rival, box, draws))
          return false;
        std::erase_if(draws, is_outside);
      }
    }
    return !draws.empty();
  }

  /// The smallest box around the first of some draws for which that can be proved.
  std::optional<WeightGrid> smallest_proved(WeightGrid box, const List<Index>& draws) {
    for (const Index i : draws) {
      if (!is_running()) break;
      for (Index side = 0; side < box.moved.count(); ++side)
        box.moved[side] = box.room(side, weights_(i, side / 2));
      if (is_proved(box)) return box;
    }
    return std::nullopt;
  }

  /// Moves the sides of a proved box out in turn, in ever shorter strides, as far as the proof allows.
  void widen(WeightGrid& box, Index but = -1) {
    const auto try_move = [&](Index side, Index by) {
      if (side == but || box.moved[side] == 0 || !is_running()) return false;
      const Index from = std::exchange(box.moved[side], std::max<Index>(0, box.moved[side] - by));
      if (is_proved(box)) return true;
      box.moved[side] = from;
      return false;
    };
    for (Index stride = ceil_div(box.steps, first_strides);; stride = ceil_div(stride, 3)) {
      List<Index> sides = indices(box.moved.count());
      while (!sides.empty()) std::erase_if(sides, [&](Index side) { return !try_move(side, stride); });
      if (stride == 1) return;
    }
  }

  /// Widens a proved box, then trades its sides against each other to hold more of the draws. Gives their
  /// number, less a little for each limit.
  double grow(WeightGrid& box, const List<Index>& draws) {
    const auto worth = [&](const WeightGrid& other) {
      const Index held = std::ranges::count_if(draws, [&](Index i) { return other.holds(weights_, i); });
      const Index limited = other.moved.count() - std::ranges::count(other.moved, 0);
      return static_cast<double>(held) * std::pow(worth_kept_by_a_limit, limited);
    };
    widen(box);
    double best = worth(box);
    const WorkBudget trading = budget_.part(trading_questions);
    Index stride = ceil_div(box.steps, first_strides);
    while (stride > 0) {
      const double before = best;
      for (Index side = 0; side < box.moved.count(); ++side) {
        if (!trading.has_work() || !is_running()) return best;
        Index slack = box.steps;
        for (const Index i : draws) {
          if (box.holds(weights_, i)) slack = std::min(slack, box.room(side, weights_(i, side / 2)));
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
  using Rival = RivalPrograms::Rival;

  static constexpr std::int64_t trading_questions = 5'000;  ///< Each asks about one rival in one box.
  static constexpr Index first_strides = 12;                ///< From a weight of 0 to 1.
  static constexpr double worth_kept_by_a_limit = 0.97;
  /// These keep a side's merit finite and above 0.
  static constexpr double least_dual = 0.02;
  static constexpr double least_loss = 0.01;

  bool is_running() const { return budget_.may_finish(progress_); }

  bool is_proved(const WeightGrid& box) {
    List<Rival>& rivals = programs_.rivals();
    const auto winner = std::ranges::find_if(rivals, [&](Rival& rival) {
      budget_.spend(1);
      return RivalPrograms::can_still_win(rival, box);
    });
    if (winner == rivals.end()) return true;
    std::rotate(rivals.begin(), winner, winner + 1);  // It is the likeliest to refute the next box too.
    return false;
  }

  /// Moves one side past a counter-example. The duals say which limits the margin hangs on; a side without
  /// one is taken only where that is much cheaper.
  bool cut_off(const Rival& rival, WeightGrid& box, const List<Index>& draws) const {
    Index best_side = -1;
    Index best_to = 0;
    double best = 0;
    for (Index side = 0; side < box.moved.count(); ++side) {
      const Index j = side / 2;
      const Index to = std::max(box.room(side, rival.worst[j]), box.moved[side]) + 1;
      const Index lost =
          std::ranges::count_if(draws, [&](Index i) { return box.room(side, weights_(i, j)) < to; });
      if (lost == draws.count()) continue;
      const double dual = (side % 2 == 0 ? 1 : -1) * rival.duals[j];
      const double merit = (std::max(dual, 0.0) + least_dual) / (share(lost, draws.count()) + least_loss);
      if (merit <= best) continue;
      best = merit;
      best_side = side;
      best_to = to;
    }
    if (best_side >= 0) box.moved[best_side] = best_to;
    return best_side >= 0;
  }

  const Matrix& weights_;
  RivalPrograms programs_;
  WorkBudget budget_;
  double progress_;
};

}  // namespace rankwise::detail::zoning
