#pragma once

#include <memory>

#include "rankwise/core/random.hpp"
#include "rankwise/detail/polytope/move_plan.hpp"

namespace rankwise::detail {

/// How far each lane may break the target's conditions. At 0 it samples the target itself.
struct Levels {
  Lanes<double> facets{};
  Lanes<double> likelihoods{};

  /// Rows are scaled to about 1, so at this level nothing is ruled out.
  static constexpr double open = 1e3;
};

/// The interior point in every lane, with the traits of a person if there are noisy readings.
Block first_points(const MovePlan& plan);

/// Moves blocks of points by a plan, which must outlive it. One for each group of chains.
class Mover {
 public:
  Mover(const MovePlan& plan, RandomStream random, SimdWidth width);
  Mover(Mover&&) noexcept;
  ~Mover();

  /// Each point must be allowed at its lane's levels, and stays so.
  void advance(Block& points, const Levels& levels, Index sweeps);
  /// Ends the warm-up, in which steps under noisy readings find their lengths.
  void stop_adapting();
  /// The levels above which each point is allowed. They are 0 where the target allows it.
  Levels levels_of(const Block& points);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rankwise::detail

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/polytope/mover.ipp"
#endif
