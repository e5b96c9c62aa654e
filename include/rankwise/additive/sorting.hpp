#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/additive/sorting_problem.hpp"
#include "rankwise/additive/sorting_result.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise {

/// The options of class_odds().
struct ClassOddsOptions {
  /// Sampling goes on until `max_error` is at most this, or a few seconds' work at the default are spent.
  double precision = 0.01;
  /// Draw about this many samples instead.
  std::optional<Index> samples = {};
  std::uint64_t seed = 1;
  /// Without it, default_prior() applies. The thresholds' prior is uniform on the value scale.
  std::optional<Prior> prior = {};
  /// Rows that are not to be named as the next one to classify.
  Labels skipped = {};
  /// The widest vector instructions to use.
  SimdWidth simd = SimdWidth::widest;
};

/// The options of utadis().
struct UtadisOptions {
  /// The least distance between thresholds, and by which an example must stay below the next class.
  double delta = 0.01;
};

/// The options of sort_into_classes().
struct SortingOptions {
  /// Whether to find the possible classes, or else the conflict.
  bool exact = true;
  ClassOddsOptions odds = {};
  /// How many repairs to list if the statements conflict.
  Index repairs = 5;
  /// The rows to explain.
  Labels explained = {};
  /// Also fit one function.
  std::optional<UtadisOptions> utadis = {};
  /// The parts share its time. Each that it stops says so, and claims only what it proved.
  Control control = {};
};

/// From examples to the classes that are certain, and the odds of the others.
///
///     const Sorting found = sort_into_classes(problem, {.explained = {"Faro"}});
///     if (found.odds) std::cout << found.odds->class_of("Faro");
///
/// Conflicting statements are a result here, unless those marked as certain conflict: that throws
/// InconsistentStatements. One seed gives one result at any thread count.
Sorting sort_into_classes(const SortingProblem& problem, const SortingOptions& options = {});

/// The possible and necessary classes alone, with every statement taken as true. No fixed margin decides
/// them. Throws InconsistentStatements if the statements conflict, and InputError if there is no
/// exact_problem().
PossibleClasses possible_classes(const SortingProblem& problem, const Control& control = {});

/// The odds alone. Doubtful examples are evidence under an ordered logit, whose sharpness and rate of
/// outright slips are learned. Time and memory grow with the rows, and no faster. There are none if the run
/// was stopped before any draw. Throws InconsistentStatements if the statements that are not doubtful
/// conflict.
std::optional<ClassOdds> class_odds(const SortingProblem& problem, const ClassOddsOptions& options = {},
                                    const Control& control = {});

/// UTADIS: the function and thresholds that minimise the total error of the examples and doubtful
/// comparisons. The other statements, and examples marked as certain, hold. If there is no error, the
/// examples are kept as far from the thresholds as can be. Throws if there is no example, or a rank
/// requirement.
UtadisFit utadis(const SortingProblem& problem, const UtadisOptions& options = {},
                 const Control& control = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/class_odds.ipp"
#include "rankwise/detail/additive/sorting.ipp"
#include "rankwise/detail/additive/utadis.ipp"
#endif
