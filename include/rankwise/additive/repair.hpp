#pragma once

#include <optional>

#include "rankwise/additive/consistency.hpp"
#include "rankwise/additive/repair_result.hpp"

namespace rankwise {

struct RepairOptions {
  /// How many repairs to list.
  Index most = 5;
  /// Linear programs and nodes for each, as finding a smallest repair is NP-hard. Without it, a few seconds'
  /// worth.
  std::optional<Index> work_limit = {};
  Control control = {};
};

/// A smallest repair, and then the other repairs in order of size.
Repairs find_repairs(const AdditiveProblem& problem, const RepairOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/repair.ipp"
#endif
