#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise::detail {

/// The walls of a rounded body, laid out for coordinate hit-and-run. One pass over a coordinate's visits both
/// applies the previous coordinate's move to the slacks and finds this one's chord, with no division or
/// branch.
struct WalkPlan {
  struct Visit {
    std::uint32_t wall;
    float previous;  // The wall's coefficient on the coordinate before.
    float reach;     // 1 / |its coefficient on this one|.
  };
  /// Where a coordinate's visits end: walls ahead, walls behind, and those that only the last move changed.
  struct Step {
    std::uint32_t axis, ahead, behind, parallel;
  };

  List<Visit> visits;
  List<Step> steps;
  Index walls;
  Index axes;
  /// Single precision is ample in a round body. The walls stand this far from its centre, a little short
  /// of 1, so that rounding never puts a draw outside.
  float distance;

  /// `sweep` lists the axes in the order of their steps. It starts with each of them once.
  WalkPlan(const Matrix& coefficients, const List<Index>& sweep)
      : walls{coefficients.rows()},
        axes{coefficients.cols()},
        distance{static_cast<float>(1 - 2e-6 * std::sqrt(static_cast<double>(axes)))} {
    const auto coefficient = [&](Index i, Index axis) {
      return std::abs(coefficients(i, axis)) < 1e-12 ? 0.0F : static_cast<float>(coefficients(i, axis));
    };
    for (Index k = 0; k < sweep.count(); ++k) {
      const Index before = k == 0 ? sweep.back() : sweep[k - 1];
      const auto add_visits = [&](int sign) {
        for (Index i = 0; i < walls; ++i) {
          const float here = coefficient(i, sweep[k]);
          const float previous = coefficient(i, before);
          if ((here > 0) - (here < 0) != sign || (here == 0 && previous == 0)) continue;
          visits.push_back({static_cast<std::uint32_t>(i), previous, here == 0 ? 0 : 1 / std::abs(here)});
        }
        return static_cast<std::uint32_t>(visits.size());
      };
      steps.push_back({static_cast<std::uint32_t>(sweep[k]), add_visits(1), add_visits(-1), add_visits(0)});
    }
  }
};

/// The chains that advance in lock-step.
struct ChainGroup {
  List<Lanes<float>> position;
  List<Lanes<float>> slack;  // Lags by last_move.
  Lanes<float> last_move{};
  Lanes<std::uint32_t> generator[4]{};  // xoshiro128+ (Blackman and Vigna).
  Index sweeps_until_refresh = 0;

  ChainGroup(const WalkPlan& plan, RandomStream seeds) : position(plan.axes), slack(plan.walls) {
    for (Lanes<std::uint32_t>& words : generator) {
      for (std::uint32_t& word : words.lane) word = static_cast<std::uint32_t>(seeds.bits() >> 32);
    }
  }
};

/// Sweeps each chain of a group over all coordinates.
///
/// A step reflects the point about its chord's midpoint and adds noise, folded back at the ends. That kernel
/// is symmetric, so it keeps the uniform distribution, and it travels farther than a fresh uniform point
/// would.
struct WalkKernel {
  const WalkPlan& plan;
  ChainGroup& group;
  Index sweeps;

  static constexpr int pair = 2;  // Vectors in flight, to hide latency and share each visit's loads.
  static constexpr float noise_width = 0.75F;  // As a share of the chord.

  template <class V>
  [[gnu::always_inline]] void run() const {
    // Rounding errors add up in the slacks, so they are recomputed about every 256 steps.
    const Index period = std::max<Index>(4, 256 / std::max<Index>(plan.steps.count(), 1));
    for (Index left = sweeps; left > 0;) {
      const bool stale = group.sweeps_until_refresh == 0;
      if (stale) group.sweeps_until_refresh = period;
      const Index now = std::min(left, group.sweeps_until_refresh);
      for (int first = 0; first < lanes; first += pair * V::floats) {
        if (stale) refresh<V>(first);
        sweep<V>(first, now);
      }
      left -= now;
      group.sweeps_until_refresh -= now;
    }
  }

  /// The move along a chord that has this much room ahead and behind.
  template <class V, class Floats>
  [[gnu::always_inline]] static void choose_move(typename V::Words (&state)[4], const Floats& ahead,
                                                 const Floats& behind, Floats& move) {
    const Floats zero{};
    Floats noise;
    draw<V>(state, noise);
    // A slack that rounding took below 0 must block the way, not open the opposite one.
    const Floats high = zero < ahead ? ahead : zero;
    const Floats low = zero < behind ? behind : zero;
    const Floats wanted = high - low + (high + low) * (noise * noise_width);
    const Floats off_high = high + high - wanted;
    const Floats off_low = -2 * low - wanted;
    const Floats below = wanted < off_high ? wanted : off_high;
    move = off_low < below ? below : off_low;
  }

 private:
  template <class V>
  using Pair = typename V::Floats[pair];

  /// Applies `move` to the visited slacks and, if wanted, lowers `room` to the nearest of their walls.
  template <class V, bool FindRoom>
  [[gnu::always_inline]] static void visit(const WalkPlan::Visit*& next, const WalkPlan::Visit* end,
                                           float* slacks, const Pair<V>& move, Pair<V>& room) {
#pragma GCC unroll 2
    for (; next != end; ++next) {
      const WalkPlan::Visit wall = *next;
      float* const row = slacks + std::size_t{wall.wall} * lanes;
#pragma GCC unroll 2
      for (int v = 0; v < pair; ++v) {
        typename V::Floats slack;
        load(slack, row + v * V::floats);
        slack -= wall.previous * move[v];
        store(row + v * V::floats, slack);
        if constexpr (FindRoom) {
          const typename V::Floats distance = slack * wall.reach;
          room[v] = room[v] < distance ? room[v] : distance;
        }
      }
    }
  }

  template <class V>
  [[gnu::always_inline]] void refresh(int first) const {
    for (Lanes<float>& slack : group.slack) std::fill_n(slack.lane + first, pair * V::floats, plan.distance);
    std::fill_n(group.last_move.lane + first, pair * V::floats, 0.0F);
    for (Index k = 0; k < plan.axes; ++k) {  // Each axis's coefficients are in the step after its own.
      const Index after = (k + 1) % plan.steps.count();
      const WalkPlan::Visit* next = plan.visits.data() + (after == 0 ? 0 : plan.steps[k].parallel);
      Pair<V> x;
      load(x, group.position[plan.steps[k].axis].lane + first);
      visit<V, false>(next, plan.visits.data() + plan.steps[after].parallel, group.slack[0].lane + first, x,
                      x);
    }
  }

  /// Uniform between -1/2 and 1/2.
  template <class V>
  [[gnu::always_inline]] static void draw(typename V::Words (&state)[4], typename V::Floats& noise) {
    auto& [a, b, c, d] = state;
    const typename V::Words one_to_two = ((a + d) >> 9) | 0x3F800000U;
    const typename V::Words shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = (d << 11) | (d >> 21);
    load(noise, &one_to_two);
    noise -= 1.5F;
  }

  template <class V>
  [[gnu::always_inline]] void sweep(int first, Index count) const {
    using Floats = typename V::Floats;
    const WalkPlan::Visit* const visits = plan.visits.data();
    float* const slacks = group.slack[0].lane + first;
    float* const positions = group.position[0].lane + first;
    Pair<V> move;
    typename V::Words state[pair][4];
#pragma GCC unroll 2
    for (int v = 0; v < pair; ++v) load(move[v], group.last_move.lane + first + v * V::floats);
#pragma GCC unroll 8
    for (int w = 0; w < 4 * pair; ++w)
      load(state[w / 4][w % 4], group.generator[w % 4].lane + first + w / 4 * V::floats);

    for (; count > 0; --count) {
      const WalkPlan::Visit* next = visits;
      for (const WalkPlan::Step& step : plan.steps) {
        const Floats zero{};
        Pair<V> ahead = {zero + 1e30F, zero + 1e30F};
        Pair<V> behind = {zero + 1e30F, zero + 1e30F};
        visit<V, true>(next, visits + step.ahead, slacks, move, ahead);
        visit<V, true>(next, visits + step.behind, slacks, move, behind);
        visit<V, false>(next, visits + step.parallel, slacks, move, behind);
#pragma GCC unroll 2
        for (int v = 0; v < pair; ++v) {
          choose_move<V>(state[v], ahead[v], behind[v], move[v]);
          Floats x;
          load(x, positions + std::size_t{step.axis} * lanes + v * V::floats);
          x += move[v];
          store(positions + std::size_t{step.axis} * lanes + v * V::floats, x);
        }
      }
    }
#pragma GCC unroll 2
    for (int v = 0; v < pair; ++v) store(group.last_move.lane + first + v * V::floats, move[v]);
#pragma GCC unroll 8
    for (int w = 0; w < 4 * pair; ++w)
      store(group.generator[w % 4].lane + first + w / 4 * V::floats, state[w / 4][w % 4]);
  }
};

}  // namespace rankwise::detail
