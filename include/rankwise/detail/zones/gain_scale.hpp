#pragma once

#include <algorithm>
#include <cmath>

#include "rankwise/detail/zones/record_set.hpp"
#include "rankwise/zones/score.hpp"

namespace rankwise::detail::zoning {

/// Turns scores into gains and back.
struct GainScale {
  double centre = 0;
  double unit = 1;

  explicit GainScale(const ZoneScore& score) {
    const auto is_valid = [&](double y) { return score.is_share ? y == 0 || y == 1 : std::abs(y) < 1e300; };
    if (!std::ranges::all_of(score.values, is_valid)) {
      refuse("the score ", quote(score.name), score.is_share ? " must be 0 or 1" : " is not finite",
             " in record ", std::ranges::find_if_not(score.values, is_valid) - score.values.begin() + 1);
    }
    const auto [least, greatest] = std::ranges::minmax(score.values);
    if (least == greatest) refuse("the score ", quote(score.name), " is the same in every record");
    if (score.is_share) {
      if (score.direction == Direction::minimize)
        refuse("the share ", quote(score.name), " must be maximised");
      return;
    }
    Moments all;
    for (const double y : score.values) all.add((y - least) / (greatest - least));
    centre = least + all.mean() * (greatest - least);
    unit = std::sqrt(all.variance()) *
           (score.direction == Direction::maximize ? greatest - least : least - greatest);
  }
};

}  // namespace rankwise::detail::zoning
