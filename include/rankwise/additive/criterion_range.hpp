#pragma once

#include <string>

#include "rankwise/core/table.hpp"

namespace rankwise {

/// The ends of a criterion's scale. Its weight is the worth of going from one to the other.
struct CriterionRange {
  std::string criterion;
  /// In the user's units, or as the positions of levels.
  Interval range;
  /// False if the ends come from the table's rows, also where "observed" was written out.
  bool declared = false;
};

/// One for each of a table's criteria.
[[nodiscard]] inline List<CriterionRange> scales_of(const Table& table) {
  List<CriterionRange> scales;
  for (Index j = 0; j < table.columns(); ++j)
    scales.push_back(
        {table.criterion_names()[j], table.range(j), table.range_source(j) == RangeSource::declared});
  return scales;
}

}  // namespace rankwise
