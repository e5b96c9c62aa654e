#pragma once

#include <algorithm>
#include <optional>

#include "rankwise/core/types.hpp"
#include "rankwise/detail/tolerances.hpp"

namespace rankwise::detail {

struct Overtaking {
  Index by = 0;
  double at = 0;  ///< The share of the way.
};

/// Who first passes the leader as all values run straight from `start` to `end`. Of several that pass at one
/// point, it is the one that is first after it.
inline std::optional<Overtaking> first_overtaking(const Vector& start, const Vector& end, Index leader) {
  std::optional<Overtaking> first;
  for (Index a = 0; a < start.size(); ++a) {
    const double ahead = end[a] - end[leader];
    if (ahead <= tolerance::equal_values) continue;
    const double behind = std::max(0.0, start[leader] - start[a]);
    const double at = behind / (behind + ahead);
    if (!first || at < first->at - tolerance::tie ||
        (at <= first->at + tolerance::tie && end[a] > end[first->by]))
      first = {a, at};
  }
  return first;
}

}  // namespace rankwise::detail
