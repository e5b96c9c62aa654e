#pragma once

#include <algorithm>
#include <optional>

#include "rankwise/core/control.hpp"
#include "rankwise/core/table.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/zones/numbered.hpp"
#include "rankwise/zones/box.hpp"
#include "rankwise/zones/zones.hpp"

namespace rankwise {

RANKWISE_INLINE std::optional<Index> Zones::best() const {
  if (zones.empty()) return std::nullopt;
  const double sign = direction == Direction::maximize ? 1 : -1;
  return std::ranges::max_element(zones, {}, [&](const Zone& zone) { return sign * zone.in_sample.mean; }) -
         zones.begin();
}

RANKWISE_INLINE Table table_of(const Zones& found) {
  Matrix values(found.zones.count(), 3);
  for (Index z = 0; z < values.rows(); ++z) {
    const ZoneFigures& figures = found.zones[z].in_sample;
    values(z, 0) = figures.coverage.value_or(figures.support);
    values(z, 1) = figures.mean;
    values(z, 2) = static_cast<double>(found.zones[z].limits.count());
  }
  return {{maximize(found.is_share ? "coverage" : "support"),
           {found.is_share ? "density" : "score", found.direction},
           minimize("limited inputs")},
          detail::zoning::numbered("zone", values.rows()),
          values};
}

}  // namespace rankwise
