#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/srmp/problem.hpp"

namespace rankwise::srmp {

/// For learn().
struct LearnOptions {
  Configuration configuration = Configuration::first;  ///< Which of the models that fit is returned.
  /// What `closest` stays close to.
  std::optional<Model> previous = {};
  /// Try 1, 2, ... profiles, up to the problem's count, and keep the first that fits.
  bool fewest_profiles = false;
  /// Multiplies the work allowed for each proof. Unlike a time limit, it gives one result on every machine.
  double effort = 1;
  std::uint64_t seed = 1;  ///< For the annealing.
  /// The search runs on one thread.
  Control control = {};
};

/// A learned model, and what is known about it. Statements are numbered from 0.
struct Fit {
  Model model;  ///< It restores the most statements of those that were found.
  /// Whether some model meets every statement. Nothing if a limit left that open.
  std::optional<bool> consistent = {};
  Index restored = 0;       ///< The statements that the model meets.
  Index upper_bound = 0;    ///< No model with as many profiles meets more.
  List<Index> broken = {};  ///< The statements that it does not meet.
  /// If they are not consistent: some that no model meets together.
  List<Index> conflict = {};
  /// Whether each member of the conflict was shown to be needed.
  bool conflict_minimal = false;
  /// With `fewest_profiles`: whether the model fits and every smaller count was proved not to.
  bool fewest_proved = false;
  Stopped stopped = Stopped::no;  ///< The limit that ended the search, if any.

  /// Whether the model is proved to restore the most.
  bool optimal() const { return restored == upper_bound; }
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
