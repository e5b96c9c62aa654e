#pragma once

#include <algorithm>
#include <string>

#include "rankwise/core/types.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/zones/box.hpp"
#include "rankwise/zones/records.hpp"

namespace rankwise {

RANKWISE_INLINE std::string rule_of(const ZoneBox& box) {
  Labels parts;
  for (const auto& [input, low, high, levels] : box) {
    using detail::concat;
    parts.push_back(levels.count() == 1 ? concat(input, " = ", levels[0])
                    : !levels.empty()   ? concat(input, " in {", detail::join(levels, ", "), "}")
                    : low == high       ? concat(input, " = ", low)
                    : low == -infinity  ? concat(input, " <= ", high)
                    : high == infinity  ? concat(input, " >= ", low)
                                        : concat(low, " <= ", input, " <= ", high));
  }
  return parts.empty() ? "everywhere" : detail::join(parts, " and ");
}

RANKWISE_INLINE List<Index> records_in(const Records& records, const ZoneBox& box) {
  List<Index> inside = detail::indices(records.count());
  for (const ZoneLimit& limit : box) {
    const RecordColumn& column =
        limit.levels.empty() ? records.numeric_column(limit.input) : records.column(limit.input);
    List<char> allowed;
    for (const std::string& level : column.levels)
      allowed.push_back(std::ranges::count(limit.levels, level) > 0 ? 1 : 0);
    if (!limit.levels.empty() && allowed.empty()) {
      detail::refuse("column ", detail::quote(column.name), " holds numbers, but the box lists levels");
    }
    std::erase_if(inside, [&](Index i) {
      const double value = column.values[i];
      return allowed.empty() ? value < limit.low || value > limit.high : !allowed[static_cast<Index>(value)];
    });
  }
  return inside;
}

}  // namespace rankwise
