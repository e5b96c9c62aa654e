#pragma once

#include <algorithm>
#include <span>

#include "rankwise/detail/ranking/arrangement.hpp"
#include "rankwise/detail/work_budget.hpp"

namespace rankwise::detail::ordering {

/// A quick lower bound on the loss of every order.
///
/// An upset and a forward path between its ends form a cycle of majorities, and every order goes against one
/// of them. So the cycle's least margin is lost anyway, and is taken off them all. If that uses up every
/// upset, the order is optimal.
class CyclePacking {
 public:
  struct Cycle {
    Index first;  // Its places are stored from here on.
    Index length;
    double amount;
  };

  CyclePacking(const Arrangement& order, WorkBudget& budget) : order_{order} {
    const Index count = order.count();
    const Index widest = std::max<Index>(max_entries / count, 1);
    for (Index i = 0; i < count && budget.has_work() && upsets_.count() < max_upsets; ++i) {
      double unseen = order.upsets_behind(i);
      Index j = i + 1;
      for (; unseen > negligible && j < count && j - i <= widest; ++j) {
        if (const double lead = order.margin(i, j); lead < 0) {
          unseen += lead;
          upsets_.emplace_back(i, j);
          band_ = std::max(band_, j - i);
        }
      }
      budget.spend(j - i);
    }
    margins_ = List<double>(count * (band_ + 1));
    for (Index i = 0; i < count; ++i) {
      for (Index j = i + 1; j < count && j - i <= band_; ++j) entry(i, j) = order.margin(i, j);
    }
    budget.spend(margins_.count());
    std::ranges::sort(upsets_, {},
                      [&](const auto& pair) { return (pair.second - pair.first) * count + pair.first; });
    double listed = 0;
    for (const auto& [i, j] : upsets_) listed -= entry(i, j);
    unlisted_ = std::max(order.loss() - listed, 0.0);
    for (Index done = 0; done < upsets_.count(); ++done) {
      if ((done + 1) % upsets_between_polls == 0 && !budget.keep_going()) break;
      const auto [i, j] = upsets_[done];
      while (budget.has_work() && entry(i, j) < -negligible) {
        if (!find_triangle(i, j, budget) && !find_path(i, j, budget)) break;
      }
    }
  }

  /// The order that the places refer to.
  const Arrangement& order() const { return order_; }
  const List<std::pair<Index, Index>>& upsets() const { return upsets_; }
  const List<Cycle>& cycles() const { return cycles_; }
  std::span<const Index> places_of(const Cycle& cycle) const {
    return {&places_[cycle.first], static_cast<std::size_t>(cycle.length)};
  }

  /// What the cycles leave of the margin between places i < j.
  double residual(Index i, Index j) const {
    return j - i <= band_ ? margins_[i * band_ + j] : order_.margin(i, j);
  }

  /// The loss in upsets that were too long or too many to look at.
  double unlisted() const { return unlisted_; }
  double least_loss() const { return packed_; }

  /// Gives a cycle's amount back to its margins.
  void release(Index number) {
    Cycle& cycle = cycles_[number];
    charge(cycle, -std::exchange(cycle.amount, 0));
  }

 private:
  static constexpr Index max_entries = 4'000'000;
  static constexpr Index max_upsets = 500'000;
  static constexpr Index upsets_between_polls = 256;

  double& entry(Index i, Index j) { return margins_[i * band_ + j]; }

  void charge(const Cycle& cycle, double amount) {
    const std::span<const Index> places = places_of(cycle);
    for (std::size_t k = 1; k < places.size(); ++k) entry(places[k - 1], places[k]) -= amount;
    entry(places.front(), places.back()) += amount;
    packed_ += amount;
  }

  /// Packs the cycle whose places were stored last.
  void pack(Index first, double amount) {
    cycles_.push_back({first, places_.count() - first, amount});
    charge(cycles_.back(), amount);
  }

  bool find_triangle(Index i, Index j, WorkBudget& budget) {
    double widest = negligible;
    Index via = i;
    for (Index k = i + 1; k < j; ++k) {
      if (const double width = std::min(entry(i, k), entry(k, j)); width > widest) {
        widest = width;
        via = k;
      }
    }
    budget.spend(4 + (j - i) / 2);
    if (via == i) return false;
    places_.insert(places_.end(), {i, via, j});
    pack(places_.count() - 3, std::min(widest, -entry(i, j)));
    return true;
  }

  /// The widest forward path.
  bool find_path(Index i, Index j, WorkBudget& budget) {
    steps_.assign(static_cast<std::size_t>(j - i + 1), {negligible, i});
    steps_[0].first = -entry(i, j);
    for (Index from = i; from < j; ++from) {
      const double reaching = steps_[from - i].first;
      if (reaching <= steps_.back().first) continue;
      for (Index to = from + 1; to <= j; ++to) {
        const double width = std::min(reaching, entry(from, to));
        if (width > steps_[to - i].first) steps_[to - i] = {width, from};
      }
      budget.spend(1 + (j - from) / 2);
    }
    if (steps_.back().first <= negligible) return false;
    const Index first = places_.count();
    for (Index at = j; at != i; at = steps_[at - i].second) places_.push_back(at);
    places_.push_back(i);
    std::reverse(places_.begin() + first, places_.end());
    pack(first, steps_.back().first);
    return true;
  }

  Arrangement order_;
  Index band_ = 0;  // Margins are kept for places at most this far apart.
  List<double> margins_;
  List<std::pair<Index, Index>> upsets_;
  List<Cycle> cycles_;
  List<Index> places_;
  List<std::pair<double, Index>> steps_;  // The widest way to each place, and where it came from.
  double packed_ = 0;
  double unlisted_ = 0;
};

}  // namespace rankwise::detail::ordering
