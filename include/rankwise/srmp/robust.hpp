#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/core/conflict.hpp"
#include "rankwise/srmp/learn.hpp"

namespace rankwise::srmp {

/// For robust().
struct RobustOptions {
  /// The compatible models that vote.
  Index pool = 1000;
  /// Multiplies the work allowed for each pair's proof.
  double effort = 1;
  /// A model that fits, if one is at hand. It saves the search for the first.
  std::optional<Model> start = {};
  std::uint64_t seed = 1;  ///< For the searches and the pool.
  Control control = {};    ///< Threads serve only the count of the votes.
};

/// The necessary and possible relations, exactly, and votes.
///
///     const srmp::Robust sure = srmp::robust({table, said, {.profiles = 2}});
///     if (sure.necessary("Land", "Loiter")) ...
///
/// Throws InconsistentStatements if no model meets the statements. A limit leaves entries undecided, and the
/// pool short or empty.
Robust robust(const Problem& problem, const RobustOptions& options = {});

}  // namespace rankwise::srmp

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/srmp/robust.ipp"
#endif
