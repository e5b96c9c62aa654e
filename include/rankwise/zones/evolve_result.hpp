#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "rankwise/core/control.hpp"
#include "rankwise/core/criterion.hpp"
#include "rankwise/core/types.hpp"

namespace rankwise::limits {

/// The most members of a generation.
inline constexpr Index population = 100'000;

}  // namespace rankwise::limits

namespace rankwise {

/// One quantity that a decision sets.
struct DecisionVariable {
  std::string name;         ///< No other variable or objective may have it.
  Interval range;           ///< Finite, with both ends allowed.
  bool is_integer = false;  ///< Whether it takes whole values only.
};

/// A bounded space of decisions, and what is measured of each.
struct DecisionSpace {
  List<DecisionVariable> variables;  ///< In the order of a decision's numbers.
  List<Criterion> objectives;        ///< In the order in which the function gives them.
  /// The function gives this many further numbers after the objectives. A feasible decision has none above 0.
  Index constraints = 0;

  /// The variables' names, in order.
  Labels variable_names() const { return names_of(variables); }
  /// The objectives' names, in order.
  Labels objective_names() const { return names_of(objectives); }

 private:
  template <class Named>
  static Labels names_of(const List<Named>& all) {
    Labels names;
    for (const Named& each : all) names.push_back(each.name);
    return names;
  }
};

/// For evolve() and evolve_in_batches().
struct EvolveOptions {
  Index population = 100;   ///< The members of a generation, at least 4.
  Index generations = 250;  ///< Those to breed after the first.
  /// The chance that two parents are crossed.
  double crossover = 0.9;
  /// The distribution index of crossover. A higher one keeps children nearer their parents.
  double crossover_index = 15;
  double mutation_index = 20;  ///< The distribution index of mutation.
  std::uint64_t seed = 1;      ///< For all random draws.
  /// With several threads, a function of one decision is called from all of them at once.
  Control control = {};
};

/// Takes a row for each decision, and gives a row of objectives and constraints for each.
using BatchFunction = std::function<Matrix(const Matrix&)>;

/// The distinct feasible decisions of the last generation that none of it dominates. They approximate the
/// efficient set, and prove nothing about it.
struct [[nodiscard]] EvolvedSet {
  DecisionSpace space;  ///< As it was given.
  /// A row for each, by the first objective. There are none if nothing feasible was found.
  Matrix decisions;
  Matrix objectives;              ///< The same rows.
  Index generations = 0;          ///< Those bred after the first.
  Index evaluations = 0;          ///< The decisions that the function was given.
  std::uint64_t seed = 0;         ///< As in the options.
  Stopped stopped = Stopped::no;  ///< What ended the search early, if anything did.
};

}  // namespace rankwise
