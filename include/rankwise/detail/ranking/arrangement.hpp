#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "rankwise/core/ranking.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/ranking/for_each_pair.hpp"
#include "rankwise/detail/tolerances.hpp"
#include "rankwise/detail/work_budget.hpp"

// The parts of the linear ordering solver. A pair is *upset* if its later item scores more before the earlier
// one than after it. An order's *loss* is the sum of those margins: the best order has the least.
namespace rankwise::detail::ordering {

/// Margins below this are rounding error. Scores are of the order of 1.
inline constexpr double negligible = tolerance::tie;
/// A move must gain more than this.
inline constexpr double least_gain = tolerance::drift;

/// matrix(a, b) is earned when a comes before b. An item stands for `copies` identical ones; with 0 it is
/// left out.
struct PairScores {
  const RowMatrix& matrix;
  List<double> copies;

  /// What a before b earns more than b before a, for one copy of each and for all.
  double unit_margin(Index a, Index b) const { return matrix(a, b) - matrix(b, a); }
  double margin(Index a, Index b) const { return copies[a] * copies[b] * unit_margin(a, b); }
};

/// An order that knows each item's upsets, so that a search looks no further than where a gain can lie.
/// Methods take positions, and spend a unit of work on each margin that they read.
class Arrangement {
 public:
  /// Starts from the order of total margins. That puts an item before any that it dominates.
  explicit Arrangement(const PairScores& scores) : scores_{&scores} {
    const Index count = scores.copies.count();
    Vector totals = Vector::Zero(count);
    for (Index a = 0; a < count; ++a) {
      double won = 0;
      for (Index b = 0; b < count; ++b) {
        won += scores.matrix(a, b) * scores.copies[b];
        totals[b] -= scores.matrix(a, b) * scores.copies[a];
      }
      totals[a] += won;
    }
    List<Slot> by_item(count);
    List<Index> order = descending_order(totals);
    for (Index place = 0; place < count; ++place) by_item[order[place]].item = place;
    for_each_pair(count, [&](Index a, Index b) {
      const bool a_leads = by_item[a].item < by_item[b].item;
      const double upset = scores.margin(a, b) * (a_leads ? -1 : 1);
      if (upset <= 0) return;
      by_item[a_leads ? a : b].behind += upset;
      by_item[a_leads ? b : a].ahead += upset;
    });
    slots_.reserve(order.size());
    for (const Index item : order) {
      if (scores.copies[item] > 0) slots_.push_back({item, by_item[item].ahead, by_item[item].behind});
    }
  }

  Index count() const { return slots_.count(); }
  Index item(Index place) const { return slots_[place].item; }
  double margin(Index place, Index other) const { return scores_->margin(item(place), item(other)); }

  /// The margins by which the items behind this one beat it.
  double upsets_behind(Index place) const { return slots_[place].behind; }

  double loss() const {
    double sum = 0;
    for (const Slot& slot : slots_) sum += slot.behind;
    return sum;
  }

  /// The stretches [first, last) of several items that no upset leaves: at a local optimum, the strong
  /// components of the majority tournament. No order gains by mixing them, so each is a problem of its own.
  List<std::pair<Index, Index>> components() const {
    List<std::pair<Index, Index>> found;
    double crossing = 0;
    for (Index first = 0, last = 1; last <= count(); ++last) {
      crossing += slots_[last - 1].behind - slots_[last - 1].ahead;
      if (crossing > negligible && last < count()) continue;
      if (last - first > 1) found.emplace_back(first, last);
      first = last;
      crossing = 0;
    }
    return found;
  }

  Arrangement part(Index first, Index last) const {
    return {scores_, {slots_.begin() + first, slots_.begin() + last}};
  }
  void replace(Index first, const Arrangement& part) {
    std::ranges::copy(part.slots_, slots_.begin() + first);
  }

  /// Moves each item in turn to its best place. False if none moved: the order is a local optimum.
  /// Such an order respects dominance by itself; `keep_dominance` makes every order on the way respect it.
  bool sweep(WorkBudget& budget, bool keep_dominance) {
    bool moved = false;
    for (Index place = 0; place < count() && budget.has_work(); ++place) {
      Move best{place};
      scan(place, -1, best, budget);
      scan(place, 1, best, budget);
      if (best.to == place || (keep_dominance && passes_dominance(place, best.to, budget))) continue;
      for (Index at = place; at > best.to; --at) swap_with_next(at - 1);
      for (Index at = place; at < best.to; ++at) swap_with_next(at);
      budget.spend(2 * std::abs(best.to - place));
      moved = true;
    }
    return moved;
  }

  /// Takes over the order of ascending keys (one per place), improved to a local optimum, in the stretches
  /// where it is the better one. Returns the gain.
  double adopt_if_better(List<double> keys, WorkBudget& budget) {
    Arrangement rival = *this;
    for (Index next = 1; next < count(); ++next) {
      for (Index at = next; at > 0 && keys[at] < keys[at - 1]; --at) {
        budget.spend(2);
        std::swap(keys[at], keys[at - 1]);
        rival.swap_with_next(at - 1);
      }
    }
    while (rival.sweep(budget, false)) {
    }
    return budget.has_work() ? merge(rival) : 0;
  }

  /// Two orders differ in stretches that hold the same items, and each stretch counts on its own: this takes
  /// over the rival's better ones, and returns the gain.
  double merge(const Arrangement& rival) {
    const auto by_item = [](const List<Slot>& slots) {
      List<Index> places = indices(slots.count());
      std::ranges::sort(places, {}, [&](Index place) { return slots[place].item; });
      return places;
    };
    const List<Index> own = by_item(slots_);
    const List<Index> rivals = by_item(rival.slots_);
    List<Index> moved_to(count());
    for (Index k = 0; k < count(); ++k) moved_to[own[k]] = rivals[k];
    double total = 0;
    double gain = 0;
    for (Index first = 0, furthest = 0, place = 0; place < count(); ++place) {
      gain += slots_[place].behind - rival.slots_[place].behind;
      furthest = std::max(furthest, moved_to[place]);
      if (furthest > place) continue;
      if (gain > least_gain) {
        std::copy(rival.slots_.begin() + first, rival.slots_.begin() + place + 1, slots_.begin() + first);
        total += gain;
      }
      first = place + 1;
      gain = 0;
    }
    return total;
  }

 private:
  struct Slot {
    Index item = 0;
    double ahead = 0;  // The margins by which it beats items ahead of it.
    double behind = 0;
  };
  struct Move {
    Index to;
    double gain = least_gain;
  };

  Arrangement(const PairScores* scores, List<Slot> slots) : scores_{scores}, slots_{std::move(slots)} {}

  void scan(Index from, Index step, Move& best, WorkBudget& budget) const {
    // The most that this direction can still give: the gain so far and every upset not yet passed.
    double potential = step < 0 ? slots_[from].ahead : slots_[from].behind;
    double gain = 0;
    Index to = from + step;
    for (; potential > best.gain && to >= 0 && to < count(); to += step) {
      const double passed = margin(from, to) * static_cast<double>(-step);
      // Rounding must not pass for a gain, or moves could cycle.
      gain += passed - tolerance::noise * std::abs(passed);
      potential += std::min(passed, 0.0);
      if (gain > best.gain) best = {to, gain};
    }
    budget.spend(std::abs(to - from));
  }

  /// An item that wins with certainty and does as well against all others comes first in every optimum.
  bool passes_dominance(Index from, Index to, WorkBudget& budget) const {
    for (Index other = std::min(from, to); other <= std::max(from, to); ++other) {
      const Index a = item(std::min(from, other));
      const Index b = item(std::max(from, other));
      const auto favours_a = [&](const Slot& third) {
        budget.spend(1);
        return scores_->unit_margin(a, third.item) >= scores_->unit_margin(b, third.item);
      };
      if (scores_->matrix(a, b) >= 1 && std::ranges::all_of(slots_, favours_a)) return true;
    }
    return false;
  }

  void swap_with_next(Index place) {
    const double lead = margin(place, place + 1);
    Slot& first = slots_[place];
    Slot& second = slots_[place + 1];
    first.ahead += std::max(lead, 0.0);
    second.behind += std::max(lead, 0.0);
    first.behind += std::min(lead, 0.0);
    second.ahead += std::min(lead, 0.0);
    std::swap(first, second);
  }

  const PairScores* scores_;
  List<Slot> slots_;
};

}  // namespace rankwise::detail::ordering
