#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/core/criterion.hpp"

namespace rankwise::detail {

inline void validate_profiles(const List<Criterion>& criteria, const List<List<double>>& profiles) {
  for (Index h = 0; h < profiles.count(); ++h) {
    if (profiles[h].count() != criteria.count()) {
      refuse("profile ", h + 1, " has ", profiles[h].count(), " values for ", criteria.count(), " criteria");
    }
    for (Index j = 0; j < criteria.count(); ++j) {
      const double value = profiles[h][j];
      if (!std::isfinite(value)) refuse("profile ", h + 1, " is not finite on ", quote(criteria[j].name));
      const double below = profiles[std::max<Index>(h - 1, 0)][j];
      if (criteria[j].direction == Direction::maximize ? value < below : value > below) {
        refuse("profile ", h + 1, " is worse than profile ", h, " on ", quote(criteria[j].name),
               "; profiles run from worst to best");
      }
    }
  }
}

inline void validate_profile_order(List<int> order, Index profiles) {
  std::ranges::sort(order);
  if (!std::ranges::equal(order, indices(profiles))) {
    refuse("the order must name each profile from 0 to ", profiles - 1, " once");
  }
}

}  // namespace rankwise::detail
