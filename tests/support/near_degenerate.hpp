#pragma once

#include <cmath>
#include <cstdint>

#include "oracles/random_problems.hpp"

namespace rankwise::test {

/// The same problem with about half its values nudged by `size` or less, so that ties and parallel rows are
/// only nearly so.
template <class Model>
AdditiveProblem nudged(const AdditiveProblem& problem, const Model& model, double size, std::uint64_t seed) {
  RandomStream random{seed, 7};
  const Table& table = problem.table();
  Matrix values = table.values();
  for (Index k = 0; k < values.size(); ++k) {
    double& value = values.data()[k];
    if (random.below(2) == 0) value += (value < 0.5 ? size : -size) * random.uniform(0.5, 1);
  }
  return {{table.criteria(), table.alternatives().labels(), values},
          model,
          problem.statements(),
          problem.options()};
}

}  // namespace rankwise::test
