#pragma once

#include <algorithm>

#include "rankwise/detail/srmp/annealer.hpp"
#include "rankwise/detail/srmp/walk.hpp"

namespace rankwise::srmp::detail {

/// A sample of the models that fit.
using Pool = List<Candidate>;

inline void check_pool_size(Index size) {
  if (size < 1) refuse("the pool needs at least one model, not ", size);
  limits::require(size, limits::srmp_pool, "models in the pool");
}

/// Copies members of a pool, which is not empty, until it has `size`, and walks each copy away from its
/// parent. It stops early if keep_going() says so.
template <class KeepGoing>
void refill(Pool& pool, Index size, const Constraints& constraints, RandomStream& random,
            const KeepGoing& keep_going) {
  constexpr int sweeps_from_parent = 4;
  Walk walk{constraints, random};
  const Index parents = pool.count();
  random.shuffle(pool);
  while (pool.count() < size && keep_going()) {
    Candidate copy = pool[pool.count() - parents];
    for (int sweep = 0; sweep < sweeps_from_parent; ++sweep) walk.sweep(copy);
    pool.push_back(copy);
  }
}

/// A pool grown from `known`, and from fresh annealing runs, which reach parts that no walk from it would.
template <class KeepGoing>
Pool draw_pool(const Constraints& constraints, const Candidate& known, Index size, RandomStream& random,
               const KeepGoing& keep_going) {
  constexpr Index members_per_seed = 8;
  constexpr Index most_seeds = 32;
  constexpr int runs_per_seed = 3;
  constexpr int warm_up_sweeps = 16;
  Pool pool{known};
  for (Index attempt = 0; attempt < std::min(size / members_per_seed, most_seeds); ++attempt) {
    if (!keep_going()) break;
    Annealer annealer{constraints};
    for (int run = 0; run < runs_per_seed && !annealer.solved(); ++run) annealer.run(random);
    if (annealer.solved()) pool.push_back(annealer.best());
  }
  Walk walk{constraints, random};
  for (Candidate& model : pool) {
    for (int sweep = 0; sweep < warm_up_sweeps && keep_going(); ++sweep) walk.sweep(model);
  }
  refill(pool, size, constraints, random, keep_going);
  return pool;
}

}  // namespace rankwise::srmp::detail
