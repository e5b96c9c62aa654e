#pragma once

#include <cstdint>

#include "oracles/random_problems.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"

namespace rankwise::test {

/// A few alternatives, mostly on a coarse grid, under any model, with statements that may conflict.
inline AdditiveProblem small_problem(std::uint64_t seed, Index most_statements = 4) {
  RandomStream random{seed, 99};
  const Index alternatives = 2 + random.below(6);
  const Index criteria = 2 + random.below(3);
  const Table table =
      oracle::random_table(random, alternatives, criteria, List<Index>{0, 2, 3, 10}[seed % 4]);
  const Statements said = oracle::arbitrary_statements(random, table, random.below(most_statements + 1));
  const ProblemOptions options{.strictly_monotone = random.below(4) == 0};
  switch (random.below(3)) {
    case 0: return {table, Linear{}, said, options};
    case 1: return {table, PiecewiseLinear{2}, said, options};
    default: return {table, General{}, said, options};
  }
}

/// Calls check(set) for the consistent ones among the first small problems, and returns how many they were.
template <class Check>
Index for_each_consistent_problem(std::uint64_t seeds, const Check& check) {
  Index checked = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const AdditiveProblem problem = small_problem(seed);
    if (find_conflict(problem)) continue;
    check(CompatibleSet{problem});
    ++checked;
  }
  return checked;
}

}  // namespace rankwise::test
