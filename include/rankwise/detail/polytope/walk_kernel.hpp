#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "rankwise/core/random.hpp"
#include "rankwise/core/types.hpp"
#include "rankwise/detail/polytope/chord_step.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

/// The facets of a rounded body, laid out for coordinate hit-and-run. One pass over a coordinate's visits
/// both applies the previous coordinate's move to the slacks and finds this one's chord, with no division or
/// branch.
struct WalkPlan {
  struct Visit {
    std::uint32_t facet;
    float previous;  // The facet's coefficient on the coordinate before.
    float reach;     // 1 / |its coefficient on this one|.
  };
  /// Where a coordinate's visits end: facets ahead, facets behind, and those that only the last move changed.
  struct Step {
    std::uint32_t axis, ahead, behind, parallel;
  };

  List<Visit> visits;
  List<Step> steps;
  Index facets;
  Index axes;
  /// Single precision is ample in a round body. The facets stand this far from its centre, a little short
  /// of 1, so that rounding never puts a draw outside.
  float distance;

  /// `sweep` lists the axes in the order of their steps. It starts with each of them once.
  WalkPlan(const Matrix& coefficients, const List<Index>& sweep)
      : facets{coefficients.rows()},
        axes{coefficients.cols()},
        distance{static_cast<float>(1 - tolerance::facet_clearance * std::sqrt(static_cast<double>(axes)))} {
    const auto coefficient = [&](Index i, Index axis) {
      return std::abs(coefficients(i, axis)) < tolerance::tie ? 0.0F
                                                              : static_cast<float>(coefficients(i, axis));
    };
    for (Index k = 0; k < sweep.count(); ++k) {
      const Index before = k == 0 ? sweep.back() : sweep[k - 1];
      const auto add_visits = [&](int sign) {
        for (Index i = 0; i < facets; ++i) {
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
  LaneGenerator generator;
  Index sweeps_until_refresh = 0;

  ChainGroup(const WalkPlan& plan, RandomStream seeds)
      : position(plan.axes), slack(plan.facets), generator{seeds} {}
};

/// Sweeps each chain of a group over all coordinates.
struct WalkKernel {
  const WalkPlan& plan;
  ChainGroup& group;
  Index sweeps;

  static constexpr int pair = 2;  // Vectors in flight, to hide latency and share each visit's loads.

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

 private:
  template <class V>
  using Pair = typename V::Floats[pair];

  /// Applies `move` to the visited slacks and, if wanted, lowers `room` to the nearest of their facets.
  template <class V, bool FindRoom>
  [[gnu::always_inline]] static void visit(const WalkPlan::Visit*& next, const WalkPlan::Visit* end,
                                           float* slacks, const Pair<V>& move, Pair<V>& room) {
#pragma GCC unroll 2
    for (; next != end; ++next) {
      const WalkPlan::Visit facet = *next;
      float* const row = slacks + std::size_t{facet.facet} * lanes;
#pragma GCC unroll 2
      for (int v = 0; v < pair; ++v) {
        typename V::Floats slack;
        load(slack, row + v * V::floats);
        slack -= facet.previous * move[v];
        store(row + v * V::floats, slack);
        if constexpr (FindRoom) {
          const typename V::Floats distance = slack * facet.reach;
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
      load(state[w / 4][w % 4], group.generator.words[w % 4].lane + first + w / 4 * V::floats);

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
          Floats noise;
          draw_noise<V>(state[v], noise);
          reflected_step(ahead[v], behind[v], noise, move[v]);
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
      store(group.generator.words[w % 4].lane + first + w / 4 * V::floats, state[w / 4][w % 4]);
  }
};

}  // namespace rankwise::detail
