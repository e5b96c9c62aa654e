#pragma once

#include <rankwise/detail/polytope/walk_kernel.hpp>

namespace rankwise::bench {

/// The vector operations in a step of the walk, as its source has them, with a multiply-add or a rotation as
/// one. Loads, stores and the refreshing of slacks are overhead.
struct StepOperations {
  static constexpr double per_wall = 3;   // A multiply-add, a product and a minimum.
  static constexpr double per_move = 23;  // 11 for the noise, 11 for the move, and one to make it.

  double on_walls = 0;

  explicit StepOperations(const detail::WalkPlan& plan) {
    for (const detail::WalkPlan::Visit& visit : plan.visits) on_walls += visit.reach > 0 ? per_wall : 1;
    on_walls /= static_cast<double>(plan.steps.count());
  }

  double total() const { return on_walls + per_move; }
};

/// The walk's mix of operations with all in registers, in chains enough to hide their latency. It shows the
/// most that the core can do of them.
struct PeakKernel {
  static constexpr int chains = 6;

  Index walls;  // In each step.
  Index rounds;
  detail::ChainGroup& group;  // Gives inputs that the compiler cannot foresee, and takes the result.

  double operations() const {
    return static_cast<double>(rounds * chains) *
           (static_cast<double>(walls) * StepOperations::per_wall + StepOperations::per_move);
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
      detail::load(state[k / 4][k % 4], group.generator[k % 4].lane + k / 4);
      slack[k / 2] = room[k / 2] = position + static_cast<float>(k);
    }
    for (Index round = 0; round < rounds; ++round) {
      for (Index wall = 0; wall < walls; ++wall) {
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
        detail::WalkKernel::choose_move<V>(state[k / 2], slack[k], room[k], move);
        slack[k] += move;
      }
    }
#pragma GCC unroll 6
    for (int k = 0; k < chains; ++k) position += slack[k] + room[k];
    detail::store(group.last_move.lane, position);
  }
};

}  // namespace rankwise::bench
