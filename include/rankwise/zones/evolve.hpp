#pragma once

#include <functional>
#include <iterator>

#include "rankwise/core/table.hpp"
#include "rankwise/zones/evolve_result.hpp"
#include "rankwise/zones/pareto.hpp"

namespace rankwise {

/// Takes one decision, and gives its objectives and then any constraints.
using DecisionFunction = std::function<List<double>(const Vector&)>;

/// Searches a bounded space for its efficient decisions by NSGA-II.
///
///     const DecisionSpace space{{{"heat", {170, 250}}}, {minimize("energy"), maximize("loaves")}};
///     const EvolvedSet set = evolve(space, [](const Vector& x) { return List<double>{x[0], bake(x[0])}; });
///
/// Throws if the function gives too few or too many numbers, or one that is not finite.
EvolvedSet evolve(const DecisionSpace& space, const DecisionFunction& function,
                  const EvolveOptions& options = {});

/// The same for a function that gives a Vector, or any other contiguous range of numbers.
template <class Function>
EvolvedSet evolve(const DecisionSpace& space, const Function& function, const EvolveOptions& options = {}) {
  const DecisionFunction as_list = [&](const Vector& decision) {
    const auto numbers = function(decision);
    return List<double>(numbers.data(), numbers.data() + std::ssize(numbers));
  };
  return evolve(space, as_list, options);
}

/// evolve(), for a function that works out a whole generation at once.
EvolvedSet evolve_in_batches(const DecisionSpace& space, const BatchFunction& function,
                             const EvolveOptions& options = {});

/// The decisions as alternatives "solution 1", "solution 2", ... Throws if there are none.
Table table_of(const EvolvedSet& set);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/evolve.ipp"
#endif
