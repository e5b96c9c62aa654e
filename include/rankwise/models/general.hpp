#pragma once

#include <string_view>

#include "rankwise/models/feature_map.hpp"

namespace rankwise {

/// Every monotone marginal function, as in UTA-GMS. That includes those of any segments or breakpoints that a
/// criterion gives. There is a breakpoint at each value in the table, at each outcome of a lottery, and at
/// the mean and the ends of a distribution. A criterion with a scoring rule keeps that.
struct General {
  static constexpr std::string_view name = "general";

  /// A column with a distribution is also cut into this many equal parts. Draws fall between the table's
  /// values, and their worth should not depend on which other rows there are.
  static constexpr Index parts_under_distributions = 8;

  /// Its features on a table's scales.
  template <class Scalar = double>
  FeatureMap<Scalar> feature_map(const Table& table) const {
    return FeatureMap<Scalar>::over(
        table, [&](Index j) { return breakpoints(table, j); }, FeatureMap<Scalar>::Kind::stepwise);
  }

  /// Where it cuts a criterion's scale, ascending. Some may repeat.
  static List<double> breakpoints(const Table& table, Index criterion);
};

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/models/general.ipp"
#endif
