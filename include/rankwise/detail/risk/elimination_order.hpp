#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/risk/factor_graph.hpp"

namespace rankwise::detail::elimination {

/// Which free variables share a table, as elimination goes on.
class Neighbours {
 public:
  explicit Neighbours(const FactorGraph& graph)
      : variables_{&graph.variables},
        words_{ceil_div(graph.variables.count(), 64)},
        bits_(graph.variables.count() * words_) {
    for (const Factor& factor : graph.factors) {
      for (const Index a : factor.variables) {
        if (!graph.variables[a].is_free()) continue;
        for (const Index b : factor.variables) {
          if (graph.variables[b].is_free()) bits_[a * words_ + b / 64] |= bit(b);
        }
      }
    }
  }

  /// A variable that is still in some table is its own neighbour.
  bool has(Index v) const { return (bits_[v * words_ + v / 64] & bit(v)) != 0; }

  /// Stops when `visit` returns false.
  template <class Visit>
  void for_each(Index v, const Visit& visit) const {
    for (Index w = 0; w < words_; ++w) {
      for (std::uint64_t rest = bits_[v * words_ + w]; rest != 0; rest &= rest - 1) {
        if (!visit(64 * w + std::countr_zero(rest))) return;
      }
    }
  }

  /// The entries of the table that eliminating v goes through. Counting stops at `hopeless`.
  double table_size(Index v) const {
    double size = 1;
    for_each(v, [&](Index u) { return (size *= static_cast<double>((*variables_)[u].states)) < hopeless; });
    return size;
  }

  /// Twice the number of links that eliminating v adds.
  double fill(Index v) const {
    Index added = 0;
    for_each(v, [&](Index u) {
      for (Index w = 0; w < words_; ++w)
        added += std::popcount(bits_[v * words_ + w] & ~bits_[u * words_ + w]);
      return true;
    });
    return static_cast<double>(added);
  }

  /// Links v's neighbours with each other. v's own row goes on listing them.
  void eliminate(Index v) {
    bits_[v * words_ + v / 64] &= ~bit(v);
    for_each(v, [&](Index u) {
      for (Index w = 0; w < words_; ++w) bits_[u * words_ + w] |= bits_[v * words_ + w];
      bits_[u * words_ + v / 64] &= ~bit(v);
      return true;
    });
  }

  static constexpr double hopeless = 1e15;

 private:
  static std::uint64_t bit(Index v) { return std::uint64_t{1} << (v % 64); }

  const List<Variable>* variables_;
  Index words_;
  List<std::uint64_t> bits_;
};

struct Order {
  List<Index> variables;
  double work = 0;  ///< The sizes of the tables gone through.
};

/// The greedy rules scatter their first steps over a lattice, where one advancing front does far better.
enum class Heuristic { smallest_table, last_listed, first_listed, least_fill, advancing_front };

/// Gives up, with infinite work, once the work passes `to_beat`. `noise` shakes the ties.
inline Order greedy_order(const FactorGraph& graph, Heuristic heuristic, double to_beat,
                          RandomStream* noise = nullptr) {
  Neighbours neighbours{graph};
  Order order;
  List<Index>& all = order.variables;
  all.reserve(graph.variables.size());
  for (Index v = 0; v < graph.variables.count(); ++v) {
    if (neighbours.has(v)) all.push_back(v);
  }
  const auto stage = [&](Index v) { return graph.variables[v].stage; };
  std::ranges::sort(all, {}, [&](Index v) { return std::pair{stage(v), v}; });

  const auto score = [&](Index v) {
    if (heuristic == Heuristic::last_listed) return -static_cast<double>(v);
    if (heuristic == Heuristic::first_listed) return static_cast<double>(v);
    const double size = neighbours.table_size(v);
    if (heuristic == Heuristic::smallest_table || size >= Neighbours::hopeless) return size;
    return neighbours.fill(v) + 0.01 * std::log(size) + (noise != nullptr ? 3 * noise->uniform() : 0);
  };
  List<double> scores(graph.variables.count());
  for (const Index v : all) scores[v] = score(v);
  const double front_bonus = heuristic == Heuristic::advancing_front ? 1e4 : 0;

  for (Index done = 0; done < all.count(); ++done) {
    Index best = done;
    for (Index k = done + 1; k < all.count(); ++k) {
      if (stage(all[k]) != stage(all[done])) break;
      if (scores[all[k]] < scores[all[best]]) best = k;
    }
    std::swap(all[done], all[best]);
    const Index v = all[done];
    order.work += neighbours.table_size(v);
    if (order.work > to_beat) return {{}, std::numeric_limits<double>::infinity()};
    if (order.work >= Neighbours::hopeless) break;
    neighbours.eliminate(v);
    neighbours.for_each(v, [&](Index u) {
      scores[u] = score(u) - front_bonus;
      return true;
    });
  }
  return order;
}

/// The best of several greedy orders. The search goes on only while it is cheap beside the work it may save.
inline Order good_order(const FactorGraph& graph) {
  constexpr int heuristics = 5;
  constexpr int most_tries = 64;
  constexpr double work_a_variable = 400;  // Beside comparing it with the others.
  constexpr double most_work_on_reruns = 1e8;
  Order best = greedy_order(graph, Heuristic::smallest_table, std::numeric_limits<double>::infinity());
  const auto count = static_cast<double>(best.variables.count());
  const double per_try = count * (work_a_variable + count);
  RandomStream noise{0};
  for (int tried = 1; tried < most_tries; ++tried) {
    const bool is_rerun = tried >= heuristics;
    if (2 * tried * per_try >= best.work || (is_rerun && tried * per_try >= most_work_on_reruns)) break;
    const Heuristic rerun = tried % 2 == 0 ? Heuristic::least_fill : Heuristic::advancing_front;
    Order other = greedy_order(graph, is_rerun ? rerun : static_cast<Heuristic>(tried), best.work,
                               is_rerun ? &noise : nullptr);
    if (other.work < best.work) best = std::move(other);
  }
  return best;
}

}  // namespace rankwise::detail::elimination
