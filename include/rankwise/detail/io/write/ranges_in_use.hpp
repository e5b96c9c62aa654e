#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "rankwise/core/criterion.hpp"
#include "rankwise/detail/io/write/json_writer.hpp"
#include "rankwise/io/wording.hpp"

namespace rankwise::detail {

/// "price 27 to 39 (observed), reach 300 to 550"
inline std::string ranges_text(const Labels& criteria, const List<Interval>& ranges, const Labels& observed) {
  constexpr Index most_listed = 30;
  Labels parts;
  for (Index j = 0; j < ranges.count(); ++j) {
    parts.push_back(concat(criteria[j], ' ', io::brief(ranges[j].low, 6), " to ",
                           io::brief(ranges[j].high, 6),
                           std::ranges::count(observed, criteria[j]) > 0 ? " (observed)" : ""));
  }
  return io::listed(parts, most_listed);
}

inline void write_scales(JsonWriter& json, const Labels& criteria, const List<Interval>& ranges,
                         const Labels& observed) {
  json.objects("scales", indices(ranges.count()), [&](Index j) {
    json.member("criterion", criteria[j]).member("range", std::array{ranges[j].low, ranges[j].high});
    json.member("declared", std::ranges::count(observed, criteria[j]) == 0);
  });
}

}  // namespace rankwise::detail
