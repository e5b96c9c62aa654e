#pragma once

#include <cmath>
#include <filesystem>
#include <string>

#include "rankwise/io/pareto_output.hpp"
#include "rankwise/zones/aspirations.hpp"
#include "rankwise/zones/tree.hpp"

namespace rankwise {
namespace detail::zones_csv {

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

template <class Found>
void write_zones(const std::filesystem::path& folder, const Found& found) {
  const io::CsvFolder csv{folder};
  const Labels names = zoning::numbered("zone", found.zones.count());
  write_boxes(csv, names, found.zones);
  csv.write(
      "figures", "name", names,
      {"support", "coverage", "score", "held-out support", "held-out coverage", "held-out score"},
      [&](Index z, Index c) {
        const double none = std::nan("");
        const Zone& zone = found.zones[z];
        const ZoneFigures figures =
            c < 3 ? zone.in_sample : zone.held_out.value_or(ZoneFigures{0, none, none});
        return c % 3 == 0 ? figures.support : c % 3 == 1 ? figures.coverage.value_or(none) : figures.mean;
      });
  if (names.empty()) {  // So that an earlier run's zones do not pass for this one's.
    csv.write("zones", "name", {}, {}, Matrix{});
  } else {
    io::write_table(csv, "zones", table_of(found));
  }
}

}  // namespace detail::zones_csv

namespace io {

/// Writes rules.csv, limits.csv, figures.csv, and the zones as a table of alternatives, zones.csv.
inline void write_csv(const std::filesystem::path& folder, const Zones& found) {
  detail::zones_csv::write_zones(folder, found);
}

/// Writes rules.csv, limits.csv, figures.csv, and the zones as a table of alternatives, zones.csv.
inline void write_csv(const std::filesystem::path& folder, const AspiredZones& found) {
  detail::zones_csv::write_zones(folder, found);
}

/// Writes rules.csv, limits.csv, counts.csv and held_out_counts.csv, for the leaves.
inline void write_csv(const std::filesystem::path& folder, const ZoneTree& tree) {
  const CsvFolder csv{folder};
  const Labels names = detail::zoning::numbered("leaf", tree.leaves.count());
  detail::zones_csv::write_boxes(csv, names, tree.leaves);
  for (const auto part : {&ZoneLeaf::in_sample, &ZoneLeaf::held_out}) {
    csv.write(part == &ZoneLeaf::in_sample ? "counts" : "held_out_counts", "name", names, tree.classes,
              [&](Index k, Index c) { return static_cast<double>((tree.leaves[k].*part).counts[c]); });
  }
}

}  // namespace io
}  // namespace rankwise
