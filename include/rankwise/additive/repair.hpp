#pragma once

#include <cstdint>
#include <optional>

#include "rankwise/additive/consistency.hpp"
#include "rankwise/additive/repair_result.hpp"

namespace rankwise {

/// The options of find_repairs().
struct RepairOptions {
  /// How many repairs to list.
  Index most = 5;
  /// Linear programs and nodes for each, as finding a smallest repair is NP-hard. Without it, a few seconds'
  /// worth.
  std::optional<std::int64_t> work_limit = {};
  Control control = {};
};

/// A smallest set of statements whose removal makes the rest consistent, and then the other such sets in
/// order of size. None holds a statement that is marked as certain.
///
///     const Repairs found = find_repairs(problem);
///     for (const std::string& statement : found.repairs.at(0).quoted) std::cout << "drop " << statement <<
///     '\n';
///
/// A repair from a stopped search is valid, but may not be the smallest.
Repairs find_repairs(const AdditiveProblem& problem, const RepairOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/repair.ipp"
#endif
