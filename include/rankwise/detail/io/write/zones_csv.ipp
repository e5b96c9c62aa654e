#pragma once

#include <cmath>
#include <filesystem>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/wording.hpp"
#include "rankwise/detail/io/write/zones_csv.hpp"
#include "rankwise/detail/zones/zones.hpp"
#include "rankwise/io/pareto_output.hpp"
#include "rankwise/io/zones_csv.hpp"
#include "rankwise/zones/aspirations.hpp"
#include "rankwise/zones/tree.hpp"

namespace rankwise::detail::zones_csv {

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

}  // namespace rankwise::detail::zones_csv

namespace rankwise::io {

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Zones& found) {
  detail::zones_csv::write_zones(folder, found);
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const AspiredZones& found) {
  detail::zones_csv::write_zones(folder, found);
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const ZoneTree& tree) {
  const CsvFolder csv{folder};
  const Labels names = detail::zoning::numbered("leaf", tree.leaves.count());
  detail::zones_csv::write_boxes(csv, names, tree.leaves);
  for (const auto part : {&ZoneLeaf::in_sample, &ZoneLeaf::held_out}) {
    csv.write(part == &ZoneLeaf::in_sample ? "counts" : "held_out_counts", "name", names, tree.classes,
              [&](Index k, Index c) { return static_cast<double>((tree.leaves[k].*part).counts[c]); });
  }
}

}  // namespace rankwise::io
