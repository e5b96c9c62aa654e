#pragma once

#include <cstdint>

#include "oracles/random_problems.hpp"
#include "rankwise/rankwise.hpp"
#include "support/catch.hpp"

namespace rankwise::test {

/// About half the values, moved by `size` or less, so that ties and parallel rows are only nearly so.
inline Matrix nudged(Matrix values, double size, std::uint64_t seed) {
  RandomStream random{seed, 7};
  for (Index k = 0; k < values.size(); ++k) {
    double& value = values.data()[k];
    if (random.below(2) == 0) value += (value < 0.5 ? size : -size) * detail::share(1 + random.below(4), 4);
  }
  return values;
}

/// A few alternatives, mostly on a coarse grid, under any model, with statements that may conflict.
inline AdditiveProblem small_problem(std::uint64_t seed, Index most_statements = 4, bool with_ranks = false,
                                     double nudge = 0) {
  RandomStream random{seed, 99};
  const Index alternatives = 2 + random.below(with_ranks ? 4 : 6);
  const Index criteria = 2 + random.below(3);
  const Table plain =
      oracle::random_table(random, alternatives, criteria, List<Index>{1000, 2, 3, 10}[seed % 4]);
  List<Criterion> shaped = plain.criteria();
  for (Criterion& criterion : shaped)
    criterion.scale.shape =
        List<Shape>{Shape::any, Shape::any, Shape::concave, Shape::convex}[random.below(4)];
  const Table table{shaped, plain.alternatives().labels(), nudged(plain.values(), nudge, seed)};
  const Statements said =
      oracle::arbitrary_statements(random, table, random.below(most_statements + 1), with_ranks);
  const ProblemOptions options{.strictly_monotone = random.below(4) == 0};
  switch (random.below(4)) {
    case 3: return {table, Choquet{.straighten = true}, said, options};
    case 0: return {table, Linear{.straighten = true}, said, options};
    case 1: return {table, PiecewiseLinear{2}, said, options};
    default: return {table, General{}, said, options};
  }
}

inline unsigned bits_of(const List<Index>& statements) {
  unsigned bits = 0;
  for (const Index i : statements) bits |= 1U << i;
  return bits;
}

/// Calls check(set) for the consistent ones among the first small problems, and returns how many they were.
template <class Check>
Index for_each_consistent_problem(std::uint64_t seeds, const Check& check, bool with_ranks = false) {
  Index checked = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const AdditiveProblem problem = small_problem(seed, 4, with_ranks);
    if (find_conflict(problem)) continue;
    check(CompatibleSet{problem});
    ++checked;
  }
  return checked;
}

}  // namespace rankwise::test
