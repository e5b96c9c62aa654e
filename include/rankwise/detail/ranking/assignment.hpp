#pragma once

#include <algorithm>
#include <utility>

#include "rankwise/detail/ranking/rank_scores.hpp"
#include "rankwise/detail/work_budget.hpp"

// One rank for each item and one item for each rank. Both problems take polynomial time, so they spend no
// budget, and only a time limit or the caller stops them.
namespace rankwise::detail::ordering {

/// A matching of items to places that grows along shortest augmenting paths, by Dijkstra's method.
class Matching {
 public:
  static constexpr Index none = -1;

  explicit Matching(Index count)
      : places_(count, none), owners_(count, none), from_(count), queue_{indices(count)}, distances_(count) {}

  Index place_of(Index item) const { return places_[item]; }
  bool is_free(Index place) const { return owners_[place] == none; }
  void match(Index item, Index place) {
    places_[item] = place;
    owners_[place] = item;
  }

  /// Matches one more item, and returns the path's length. leave(item, distance) gives the function that
  /// tells each place's distance through an item that was reached at that distance.
  template <class Leave>
  double augment(Index root, double start, const Leave& leave) {
    std::ranges::fill(distances_, infinity);
    Index place = none;
    double nearest = start;
    settled_ = 0;
    for (Index item = root; item != none; item = owners_[place]) {
      const auto distance_to = leave(item, nearest);
      Index next = settled_;
      nearest = infinity;
      for (Index k = settled_; k < queue_.count(); ++k) {
        const Index other = queue_[k];
        if (const double distance = distance_to(other); distance < distances_[other]) {
          distances_[other] = distance;
          from_[other] = item;
        }
        if (distances_[other] > nearest || (distances_[other] == nearest && !is_free(other))) continue;
        nearest = distances_[other];
        next = k;
      }
      place = queue_[next];
      std::swap(queue_[next], queue_[settled_++]);
    }
    while (place != none) {
      const Index vacated = places_[from_[place]];
      match(from_[place], place);
      place = vacated;
    }
    return nearest;
  }

  /// Calls visit(place, distance) for the places that the last search reached.
  template <class Visit>
  void for_each_reached(const Visit& visit) const {
    for (Index k = 0; k < settled_; ++k) visit(queue_[k], distances_[queue_[k]]);
  }

  /// Any items still unmatched take their best free place.
  List<int> completed_ranks(const RowMatrix& scores) {
    List<int> ranks(places_.count());
    for (Index item = 0; item < ranks.count(); ++item) {
      const auto worth = [&](Index place) { return is_free(place) ? scores(item, place) : -infinity; };
      if (places_[item] == none) match(item, std::ranges::max(queue_, {}, worth));
      ranks[item] = static_cast<int>(places_[item] + 1);
    }
    return ranks;
  }

 private:
  List<Index> places_, owners_, from_, queue_;
  List<double> distances_;
  Index settled_ = 0;
};

struct Assignment : Found {
  List<double> prices;
};

/// The assignment with the greatest sum. Each matched item has the place that is worth most to it after the
/// place's price, so the prices prove it.
inline Assignment best_assignment(const RowMatrix& scores, const WorkBudget& budget) {
  const Index count = scores.rows();
  Matching matching{count};
  List<double> prices(count, -infinity);
  List<Index> best_bidder(count);
  for (Index item = 0; item < count; ++item) {
    for (Index place = 0; place < count; ++place) {
      if (scores(item, place) <= prices[place]) continue;
      prices[place] = scores(item, place);
      best_bidder[place] = item;
    }
  }
  for (Index place = 0; place < count; ++place) {
    if (matching.place_of(best_bidder[place]) == Matching::none) matching.match(best_bidder[place], place);
  }
  const auto leave = [&](Index item, double distance) {
    const double* const row = &scores.coeffRef(item, 0);
    const Index held = matching.place_of(item);
    const double base = held == Matching::none ? 0 : distance + (row[held] - prices[held]);
    return [row, base, price = prices.data()](Index place) { return base + (price[place] - row[place]); };
  };
  Index item = 0;
  for (; item < count; ++item) {
    if (matching.place_of(item) != Matching::none) continue;
    if (!budget.may_finish(share(item, count))) break;
    const double length = matching.augment(item, 0, leave);
    matching.for_each_reached([&](Index place, double distance) { prices[place] += length - distance; });
  }
  Found found{matching.completed_ranks(scores)};
  for (; item < count; ++item) {
    double most = -infinity;
    for (Index place = 0; place < count; ++place) most = std::max(most, scores(item, place) - prices[place]);
    found.gap += most - (scores(item, found.ranks[item] - 1) - prices[found.ranks[item] - 1]);
  }
  found.gap = gap_between(0, found.gap);
  return {std::move(found), std::move(prices)};
}

/// Ranks whose least probability is as great as was found, and a value that none can exceed.
struct Bottleneck {
  List<int> ranks;
  double ceiling = 1;
};

inline Bottleneck bottleneck_assignment(const RowMatrix& probabilities, const WorkBudget& budget) {
  const Index count = probabilities.rows();
  Matching matching{count};
  const auto leave = [&](Index item, double distance) {
    return [row = &probabilities.coeffRef(item, 0), distance](Index place) {
      return std::max(distance, -row[place]);
    };
  };
  double ceiling = infinity;
  for (Index item = 0; item < count; ++item) ceiling = std::min(ceiling, probabilities.row(item).maxCoeff());
  for (Index item = 0; item < count; ++item) {
    if (!budget.may_finish(share(item, count))) break;
    ceiling = -matching.augment(item, -ceiling, leave);
  }
  return {matching.completed_ranks(probabilities), ceiling};
}

/// With ties each item chooses alone, whatever the objective. The better rank wins a draw.
inline List<int> likeliest_ranks(const RowMatrix& probabilities) {
  List<int> ranks(probabilities.rows());
  for (Index item = 0; item < ranks.count(); ++item) {
    const double* const row = &probabilities.coeffRef(item, 0);
    ranks[item] = static_cast<int>(std::max_element(row, row + ranks.count()) - row + 1);
  }
  return ranks;
}

}  // namespace rankwise::detail::ordering
