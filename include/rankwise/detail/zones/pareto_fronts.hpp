#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

#include "rankwise/detail/list.hpp"
#include "rankwise/detail/simd.hpp"

// Points arrive in lexicographic order, so one is dominated if an earlier one covers it: is no greater on any
// objective after the first. Those objectives are given as ranks. Each class holds one front.
namespace rankwise::detail::pareto {

using Rank = std::uint32_t;

/// For one objective after the first.
class LowestRank {
 public:
  LowestRank(Index /*objectives*/, Rank /*ranks*/) {}
  template <class Vectors>
  bool covers(const Rank* point) const {
    return lowest_ <= *point;
  }
  void add(const Rank* point) { lowest_ = *point; }

 private:
  Rank lowest_ = std::numeric_limits<Rank>::max();
};

/// For two: the points that nothing covers, with x rising and y falling.
class Staircase {
 public:
  Staircase(Index /*objectives*/, Rank /*ranks*/) {}

  template <class Vectors>
  bool covers(const Rank* point) const {
    const Steps& steps = flights_[flight_of(point[0])];
    return steps[last_up_to(steps, point[0])].y <= point[1];
  }

  void add(const Rank* point) {
    const Step step{point[0], point[1]};
    const Index flight = flight_of(step.x);
    const auto is_lower = [&](const Step& other) { return other.y < step.y; };
    Steps& steps = flights_[flight];
    auto first = steps.begin() + last_up_to(steps, step.x);
    if (first->x < step.x) ++first;
    const auto end = std::find_if(first, steps.end(), is_lower);
    bool reaches_next = end == steps.end();
    if (first == end) {
      steps.insert(first, step);
    } else {
      *first = step;
      steps.erase(first + 1, end);
    }
    while (reaches_next && flight + 1 < flights_.count()) {
      Steps& next = flights_[flight + 1];
      next.erase(next.begin(), std::ranges::find_if(next, is_lower));
      reaches_next = next.empty();
      if (reaches_next) flights_.erase(flights_.begin() + flight + 1);
    }
    if (steps.count() <= 2 * flight_steps) return;
    Steps upper(steps.begin() + flight_steps, steps.end());
    steps.resize(flight_steps);
    flights_.insert(flights_.begin() + flight + 1, std::move(upper));
  }

 private:
  struct Step {
    Rank x, y;
  };
  using Steps = List<Step>;

  /// A long staircase is kept in flights, so that adding a step moves few others.
  static constexpr Index flight_steps = 512;

  Index flight_of(Rank x) const {
    const auto starts_by_x = [&](const Steps& steps) { return steps[0].x <= x; };
    return std::partition_point(flights_.begin() + 1, flights_.end(), starts_by_x) - flights_.begin() - 1;
  }

  static Index last_up_to(const Steps& steps, Rank x) {
    Index last = 0;
    for (Index left = steps.count(); left > 1; left -= left / 2) {
      last += steps[last + left / 2].x <= x ? left / 2 : 0;
    }
    return last;
  }

  List<Steps> flights_{Steps{{0, std::numeric_limits<Rank>::max()}}};
};

/// For any number: a k-d tree whose leaves hold blocks of points that are compared a vector at a time.
class CoverTree {
 public:
  CoverTree(Index objectives, Rank ranks) : objectives_{objectives}, ranks_{ranks} { add_node(); }

  template <class Vectors>
  [[gnu::always_inline]] bool covers(const Rank* point) {
    Index pending = 0;
    for (stack_[pending++] = 0; pending > 0;) {
      const Index at = stack_[--pending];
      const Rank* corner = &corners_[at * objectives_];
      bool is_near = true;
      for (Index j = 0; j < objectives_; ++j) is_near &= corner[j] <= point[j];
      if (!is_near) continue;
      const Node& node = nodes_[at];
      if (node.low == 0) {
        if (leaf_covers<Vectors>(node, point)) return true;
        continue;
      }
      stack_[pending] = node.low;
      stack_[pending + 1] = node.low + 1;
      pending += point[node.objective] >= node.split ? 2 : 1;
    }
    return false;
  }

  void add(const Rank* point) {
    const Index leaf = add_below(0, point);
    if (nodes_[leaf].count > leaf_points) split(leaf);
  }

 private:
  static constexpr Index block = 32;
  static constexpr Index leaf_points = 8 * block;
  static constexpr Index free_depth = 12;

  struct Node {
    Index low = 0;  ///< The first of two children, or 0 for a leaf.
    Index objective = 0;
    Rank split = 0;
    Index count = 0;
    Index depth = 0;
    List<Rank> blocks;  ///< Each has `block` points, an objective at a time.
  };

  /// A rank past the point's makes a difference negative, which sets its top bit.
  template <class Vectors>
  [[gnu::always_inline]] bool leaf_covers(const Node& node, const Rank* point) const {
    using Words = typename Vectors::Words;
    constexpr Index parts = block / Vectors::floats;
    Words all_beyond = ~Words{};
    const Rank* ranks = node.blocks.data();
    for (Index first = 0; first < node.count; first += block) {
      Words beyond[static_cast<std::size_t>(parts)] = {};
      for (Index j = 0; j < objectives_; ++j, ranks += block) {
#pragma GCC unroll 8
        for (Index part = 0; part < parts; ++part) {
          Words others;
          load(others, ranks + part * Vectors::floats);
          beyond[part] |= point[j] - others;
        }
      }
#pragma GCC unroll 8
      for (Index part = 0; part < parts; ++part) all_beyond &= beyond[part];
    }
    std::array<Rank, Vectors::floats> each;
    store(each.data(), all_beyond);
    Rank all = ~Rank{0};
    for (const Rank lane : each) all &= lane;
    return all >> 31 == 0;
  }

  void add_node(Index depth = 0) {
    nodes_.emplace_back().depth = depth;
    corners_.insert(corners_.end(), static_cast<std::size_t>(objectives_), ranks_);
    stack_.resize(std::max(stack_.size(), static_cast<std::size_t>(depth) + 3));
  }

  Rank& cell(List<Rank>& blocks, Index point, Index j) const {
    return blocks[(point / block * objectives_ + j) * block + point % block];
  }

  Index add_below(Index at, const Rank* point) {
    for (;; at = nodes_[at].low + (point[nodes_[at].objective] >= nodes_[at].split ? 1 : 0)) {
      Rank* corner = &corners_[at * objectives_];
      for (Index j = 0; j < objectives_; ++j) corner[j] = std::min(corner[j], point[j]);
      if (nodes_[at].low == 0) break;
    }
    Node& leaf = nodes_[at];
    if (leaf.count % block == 0) {
      leaf.blocks.insert(leaf.blocks.end(), static_cast<std::size_t>(block * objectives_), ranks_);
    }
    for (Index j = 0; j < objectives_; ++j) cell(leaf.blocks, leaf.count, j) = point[j];
    ++leaf.count;
    return at;
  }

  /// Halves the widest objective. Deep down, the split is its roundest binary number instead: each such level
  /// fixes one more bit, so no order of arrival makes the tree a chain.
  void split(Index at) {
    Node old = std::exchange(nodes_[at], {});
    Index widest = 0;
    Rank width = 0;
    for (Index j = 0; j < objectives_; ++j) {
      Rank high = 0;
      for (Index k = 0; k < old.count; ++k) high = std::max(high, cell(old.blocks, k, j));
      if (high - corners_[at * objectives_ + j] <= width) continue;
      width = high - corners_[at * objectives_ + j];
      widest = j;
    }
    const Rank low = corners_[at * objectives_ + widest];
    const Rank high = low + width;
    Rank split = high & ~(std::bit_floor(low ^ high) - 1);
    if (old.depth < free_depth) split = low + (width + 1) / 2;
    nodes_[at] = {nodes_.count(), widest, split, 0, old.depth, {}};
    add_node(old.depth + 1);
    add_node(old.depth + 1);
    List<Rank> point(objectives_);
    for (Index k = 0; k < old.count; ++k) {
      for (Index j = 0; j < objectives_; ++j) point[j] = cell(old.blocks, k, j);
      add_below(at, point.data());
    }
  }

  Index objectives_;
  Rank ranks_;  ///< Above every rank.
  List<Node> nodes_;
  List<Rank> corners_;  ///< For each node, the least rank below it on each objective.
  List<Index> stack_;
};

}  // namespace rankwise::detail::pareto
