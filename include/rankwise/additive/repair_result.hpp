#pragma once

#include "rankwise/core/conflict.hpp"

namespace rankwise {

/// Statements whose removal makes the rest consistent.
struct Repair : StatementSet {
  /// Whether it is proved that no repair is smaller, other than those listed before it.
  bool smallest = false;
};

/// What find_repairs() found.
struct [[nodiscard]] Repairs {
  /// In order of size, and none holds an earlier one. Consistent statements have just the empty repair. There
  /// is none if the statements marked as certain conflict among themselves.
  List<Repair> repairs;
  /// Whether there are no others.
  bool complete = false;
  Stopped stopped = Stopped::no;
};

}  // namespace rankwise
