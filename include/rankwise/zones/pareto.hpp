#pragma once

#include <limits>

#include "rankwise/core/control.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/simd.hpp"

namespace rankwise {

/// For pareto_sort().
struct ParetoOptions {
  /// For each column of a matrix. Without any, all are minimised. A Table has its own.
  List<Direction> directions = {};
  /// Rows beyond this many fronts get the front 0, which saves time.
  Index fronts = std::numeric_limits<Index>::max();
  SimdWidth simd = SimdWidth::widest;  ///< The widest vectors to use. Results do not depend on it.
  Control control = {};                ///< Threads rank a column each.
};

/// What pareto_sort() finds.
struct ParetoFronts {
  /// For each row: 1 if no other dominates it, 2 if only those do, and so on. Equal rows share a front. It is
  /// 0 past the fronts that were asked for, and where a stopped run did not get to.
  List<Index> front;
  Index count = 0;                ///< Of fronts.
  Stopped stopped = Stopped::no;  ///< What ended the sort early, if anything did.

  /// The rows of one front, in ascending order.
  List<Index> rows(Index number = 1) const;
};

}  // namespace rankwise

namespace rankwise::detail::pareto {

void validate(const Matrix& values, const ParetoOptions& options);

}  // namespace rankwise::detail::pareto

namespace rankwise {

/// Non-dominated sorting. A row dominates another if it is at least as good on every column and better on
/// one.
ParetoFronts pareto_sort(const Matrix& values, const ParetoOptions& options = {});

/// An uncertain cell counts as its mean.
ParetoFronts pareto_sort(const Table& table, ParetoOptions options = {});

/// The rows of a Matrix or Table that no other dominates, in ascending order. Equal rows all stay.
template <class Rows>
List<Index> pareto_filter(const Rows& rows, const List<Direction>& directions = {}) {
  return pareto_sort(rows, {.directions = directions, .fronts = 1}).rows();
}

/// Some rows of a table.
Table table_of(const Table& table, const List<Index>& rows);

/// The alternatives that no other dominates. Scales that are not declared shrink to what is left.
Table pareto_set(const Table& table);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/pareto.ipp"
#endif
