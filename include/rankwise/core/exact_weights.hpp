#pragma once

#include <optional>

#include "rankwise/core/statements.hpp"
#include "rankwise/core/table.hpp"

// A weight is the worth of going from a criterion's worst end to its best, so an equality on weights means
// nothing without those ends. AdditiveProblem makes both checks here. Call them first to word your own error.
namespace rankwise {

/// An equality on weights, and the criteria that leave its meaning open.
struct [[nodiscard]] MissingScales {
  /// The `statement` where the table's own weights are at fault.
  static constexpr Index local_weights = -1;

  Index statement = 0;   ///< The first such statement.
  List<Index> criteria;  ///< Those whose Table::range_source() is `absent`.
};

/// Nothing if neither the table nor a statement gives weights exactly, or if every criterion has a scale.
/// Two bounds that meet
/// in one statement, as in 0.4 <= w(price) <= 0.4, are an equality too.
std::optional<MissingScales> find_missing_scales(const Table& table, const Statements& statements);

/// The sum of the exact weights, if each criterion or a group above it has one, and they miss 1 by no more
/// than their typed digits allow, as three of 33.3% do. They are then to be divided by it. Throws an
/// InputError that gives the sum if they miss 1 by more.
std::optional<double> rounded_weight_sum(const Table& table, const Statements& statements);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/core/exact_weights.ipp"
#endif
