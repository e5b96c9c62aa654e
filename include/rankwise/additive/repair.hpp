#pragma once

#include <optional>

#include "rankwise/additive/consistency.hpp"

namespace rankwise {

struct RepairOptions {
  /// How many repairs to list.
  Index most = 5;
  /// Linear programs and nodes for each, as finding a smallest repair is NP-hard. Without it, a few seconds'
  /// worth.
  std::optional<Index> work_limit = {};
  Control control = {};
};

/// Statements whose removal makes the rest consistent.
struct Repair : StatementSet {
  /// Whether it is proved that no repair is smaller, other than those listed before it.
  bool smallest = false;
};

struct Repairs {
  /// In order of size, and none holds an earlier one. Consistent statements have just the empty repair.
  /// There is none if the statements marked as certain conflict among themselves.
  List<Repair> repairs;
  /// Whether there are no others.
  bool complete = false;
  Stopped stopped = Stopped::no;
};

/// A smallest repair, and then the other repairs in order of size.
Repairs find_repairs(const AdditiveProblem& problem, const RepairOptions& options = {});

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/additive/repair.ipp"
#endif
