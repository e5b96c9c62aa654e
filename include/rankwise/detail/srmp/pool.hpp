#pragma once

#include <algorithm>

#include "rankwise/detail/srmp/annealer.hpp"
#include "rankwise/detail/srmp/walk.hpp"

namespace rankwise::limits {
/// Votes are summed in 16 bits.
inline constexpr Index srmp_pool = 30'000;
}  // namespace rankwise::limits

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
  Walk walk{constraints, random};
  const Index parents = pool.count();
  random.shuffle(pool);
  while (pool.count() < size && keep_going()) {
    Candidate copy = pool[pool.count() - parents];
    for (int sweep = 0; sweep < 4; ++sweep) walk.sweep(copy);
    pool.push_back(copy);
  }
}

/// A pool grown from `known`, and from fresh annealing runs, which reach parts that no walk from it would.
template <class KeepGoing>
Pool draw_pool(const Constraints& constraints, const Candidate& known, Index size, RandomStream& random,
               const KeepGoing& keep_going) {
  Pool pool{known};
  for (Index attempt = 0; attempt < std::min<Index>(size / 8, 32) && keep_going(); ++attempt) {
    Annealer annealer{constraints};
    for (int run = 0; run < 3 && !annealer.solved(); ++run) annealer.run(random);
    if (annealer.solved()) pool.push_back(annealer.best());
  }
  Walk walk{constraints, random};
  for (Candidate& model : pool) {
    for (int sweep = 0; sweep < 16 && keep_going(); ++sweep) walk.sweep(model);
  }
  refill(pool, size, constraints, random, keep_going);
  return pool;
}

}  // namespace rankwise::srmp::detail
