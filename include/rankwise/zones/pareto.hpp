#pragma once

#include <limits>

#include "rankwise/core/control.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/simd.hpp"
#include "rankwise/zones/pareto_result.hpp"

namespace rankwise {

/// For pareto_sort().
struct ParetoOptions {
  /// For each column of a matrix. Without any, all are minimised. A Table has its own, and refuses others.
  List<Direction> directions = {};
  /// Rows beyond this many fronts get the front 0, which saves time.
  Index fronts = std::numeric_limits<Index>::max();
  SimdWidth simd = SimdWidth::widest;  ///< The widest vectors to use. Results do not depend on it.
  Control control = {};                ///< Threads rank a column each.
};

/// Non-dominated sorting. A row dominates another if it is at least as good on every column and better on
/// one.
///
///     const ParetoFronts sorted = pareto_sort(Matrix{{1, 2}, {2, 1}, {3, 3}});  // sorted.front is 1, 1, 2.
ParetoFronts pareto_sort(const Matrix& values, const ParetoOptions& options = {});

/// In a table, a row dominates another only if it does so for every value that their distributions can take.
/// A lottery is risk, and counts as its mean.
ParetoFronts pareto_sort(const Table& table, ParetoOptions options = {});

/// The rows that no other dominates, in ascending order. Equal rows all stay.
List<Index> pareto_filter(const Matrix& values, const List<Direction>& directions = {});
List<Index> pareto_filter(const Table& table, const List<Direction>& directions = {});

/// Some rows of a table. Each criterion declares the range that it had in the whole, so weights keep their
/// meaning.
Table table_of(const Table& table, const List<Index>& rows);

/// The alternatives that no other dominates, on the scales of the whole table.
Table pareto_set(const Table& table);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/pareto.ipp"
#endif
