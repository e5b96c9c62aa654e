#pragma once

#include <optional>

#include "rankwise/additive/problem.hpp"
#include "rankwise/core/conflict.hpp"
#include "rankwise/core/control.hpp"

namespace rankwise {

/// For find_conflict().
struct ConflictOptions {
  /// It can cut short the search for a minimal conflict, but not that for whether there is one.
  Control control = {};
};

/// A minimal conflict, or nothing if the statements are consistent.
///
///     if (const auto conflict = find_conflict(problem)) std::cout << conflict->quoted[0];
std::optional<Conflict> find_conflict(const AdditiveProblem& problem, const ConflictOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/consistency.ipp"
#endif
