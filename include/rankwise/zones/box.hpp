#pragma once

#include <string>

#include "rankwise/core/types.hpp"
#include "rankwise/zones/records.hpp"

namespace rankwise {

/// Closed limits on a numeric input, infinite on an open side, or the levels allowed of a categorical one.
struct ZoneLimit {
  std::string input;       ///< The column's name.
  double low = -infinity;  ///< The least value inside.
  double high = infinity;  ///< The greatest value inside.
  Labels levels = {};      ///< Empty for a numeric input.

  /// The same input and limits.
  bool operator==(const ZoneLimit&) const = default;
};

/// The inputs that it does not list are free.
using ZoneBox = List<ZoneLimit>;

/// "180 <= heat <= 205 and oven in {new, old}"
std::string rule_of(const ZoneBox& box);

/// The positions of the records in a box. They need not be those that it was found from.
List<Index> records_in(const Records& records, const ZoneBox& box);

}  // namespace rankwise

#ifndef RANKWISE_COMPILED
#include "rankwise/detail/zones/box.ipp"
#endif
