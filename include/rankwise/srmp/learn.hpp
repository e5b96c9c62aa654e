#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/srmp/problem.hpp"
#include "rankwise/srmp/results.hpp"

namespace rankwise::srmp {

/// For learn().
struct LearnOptions {
  Configuration configuration = Configuration::first;  ///< Which of the models that fit is returned.
  /// What `closest` stays close to. The other configurations refuse it.
  std::optional<Model> previous = {};
  /// Try 1, 2, ... profiles, up to the problem's count, and keep the first that fits.
  bool fewest_profiles = false;
  /// Multiplies the work allowed for each proof. Unlike a time limit, it gives one result on every machine.
  double effort = 1;
  std::uint64_t seed = 1;  ///< For the annealing.
  /// The search runs on one thread.
  Control control = {};
};

/// Learns the SRMP model that restores the most statements.
///
///     const srmp::Fit fit = srmp::learn({table, said, {.profiles = 2}});
///     const Ranking ranking = fit.model.rank(table);
///
/// A limit leaves the best model so far, with optimal() false unless it is proved.
Fit learn(const Problem& problem, const LearnOptions& options = {});

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/learn.ipp"
#endif
