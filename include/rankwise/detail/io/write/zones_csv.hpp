#pragma once

#include <cmath>

#include "rankwise/core/criterion.hpp"
#include "rankwise/detail/io/write/csv_writer.hpp"
#include "rankwise/zones/box.hpp"

namespace rankwise::detail::zones_csv {

/// Writes rules.csv, and limits.csv with a row for each numeric limit, for anything that has `limits`.
template <class Boxes>
void write_boxes(const io::CsvFolder& csv, const Labels& names, const Boxes& boxes) {
  csv.write("rules", "name", names, {"rule"}, [&](Index z, Index) { return rule_of(boxes[z].limits); });
  Labels rows;
  List<Interval> ranges;
  for (Index z = 0; z < names.count(); ++z) {
    for (const ZoneLimit& limit : boxes[z].limits) {
      if (!limit.levels.empty()) continue;
      rows.push_back(concat(names[z], ": ", limit.input));
      ranges.push_back({limit.low, limit.high});
    }
  }
  csv.write("limits", "limit", rows, {"low", "high"}, [&](Index k, Index side) {
    const double end = side == 0 ? ranges[k].low : ranges[k].high;
    return std::isinf(end) ? std::nan("") : end;
  });
}

}  // namespace rankwise::detail::zones_csv
