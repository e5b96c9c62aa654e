#pragma once

#include <cstdint>

#include "rankwise/detail/parallel.hpp"
#include "rankwise/zones/population.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise {

/// The distinct feasible decisions of the last generation that none of it dominates. They approximate the
/// efficient set, and prove nothing about it.
struct EvolvedSet {
  DecisionSpace space;  ///< As it was given.
  /// A row for each, by the first objective. There are none if nothing feasible was found.
  Matrix decisions;
  Matrix objectives;              ///< The same rows.
  Index generations = 0;          ///< Those bred after the first.
  Index evaluations = 0;          ///< The decisions that the function was given.
  std::uint64_t seed = 0;         ///< As in the options.
  Stopped stopped = Stopped::no;  ///< What ended the search early, if anything did.
};

/// evolve(), for a function that works out a whole generation at once.
EvolvedSet evolve_in_batches(const DecisionSpace& space, const BatchFunction& function,
                             const EvolveOptions& options = {});

/// Searches a bounded space for its efficient decisions by NSGA-II. function(decision) takes a Vector and
/// gives a Vector or List of the objectives, then of any constraints.
template <class Function>
EvolvedSet evolve(const DecisionSpace& space, const Function& function, const EvolveOptions& options = {}) {
  const auto each = [&](const Matrix& decisions) {
    Matrix values(decisions.rows(), space.objectives.count() + space.constraints);
    detail::parallel_for(decisions.rows(), options.control.threads, [&](Index i) {
      const auto row = function(Vector{decisions.row(i).transpose()});
      if (std::ssize(row) != values.cols()) {
        detail::refuse("the function gave ", std::ssize(row), " numbers, not ", values.cols());
      }
      for (Index k = 0; k < values.cols(); ++k) values(i, k) = row.data()[k];
    });
    return values;
  };
  return evolve_in_batches(space, each, options);
}

/// The decisions as alternatives "solution 1", "solution 2", ... Throws if there are none.
Table table_of(const EvolvedSet& set);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/evolve.ipp"
#endif
