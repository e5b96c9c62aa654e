#pragma once

#include <rankwise/detail/polytope/walk_kernel.hpp>

namespace rankwise::bench {

/// The vector operations in a step of the walk, as its source has them, with a multiply-add or a rotation as
/// one. Loads, stores and the refreshing of slacks are overhead.
struct StepOperations {
  static constexpr double per_facet = 3;  // A multiply-add, a product and a minimum.
  static constexpr double per_move = 23;  // 11 for the noise, 11 for the move, and one to make it.

  double on_facets = 0;

  explicit StepOperations(const detail::WalkPlan& plan) {
    for (const detail::WalkPlan::Visit& visit : plan.visits) on_facets += visit.reach > 0 ? per_facet : 1;
    on_facets /= static_cast<double>(plan.steps.count());
  }

  double total() const { return on_facets + per_move; }
};

/// The walk's mix of operations with all in registers, in chains enough to hide their latency. It shows the
/// most that the core can do of them.
struct PeakKernel {
  static constexpr int chains = 6;

  Index facets;  // In each step.
  Index rounds;
  detail::ChainGroup& group;  // Gives inputs that the compiler cannot foresee, and takes the result.

  double operations() const {
    return static_cast<double>(rounds * chains) *
           (static_cast<double>(facets) * StepOperations::per_facet + StepOperations::per_move);
  }

  template <class V>
  [[gnu::always_inline]] void run() const {
    using Floats = typename V::Floats;
    typename V::Words state[chains / 2][4];
    Floats slack[chains], room[chains], position, reach;
    detail::load(position, group.position[0].lane);
    detail::load(reach, group.position[1].lane);
    reach = 0.5F / (1 + reach * reach);
#pragma GCC unroll 12
    for (int k = 0; k < 2 * chains; ++k) {
      detail::load(state[k / 4][k % 4], group.generator.words[k % 4].lane + k / 4);
      slack[k / 2] = room[k / 2] = position + static_cast<float>(k);
    }
    for (Index round = 0; round < rounds; ++round) {
      for (Index facet = 0; facet < facets; ++facet) {
#pragma GCC unroll 6
        for (int k = 0; k < chains; ++k) {
          slack[k] = slack[k] * reach + 1;
          const Floats distance = slack[k] * 1.5F;
          room[k] = room[k] < distance ? room[k] : distance;
        }
      }
#pragma GCC unroll 6
      for (int k = 0; k < chains; ++k) {
        Floats move;
        Floats noise;
        detail::draw_noise<V>(state[k / 2], noise);
        detail::reflected_step(slack[k], room[k], noise, move);
        slack[k] += move;
      }
    }
#pragma GCC unroll 6
    for (int k = 0; k < chains; ++k) position += slack[k] + room[k];
    detail::store(group.last_move.lane, position);
  }
};

}  // namespace rankwise::bench
