#pragma once

#include <filesystem>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/zones_tables.hpp"
#include "rankwise/detail/zones/numbered.hpp"
#include "rankwise/io/zones_csv.hpp"
#include "rankwise/zones/aspirations.hpp"

namespace rankwise::detail {

template <class Found>
io::Tables zone_tables(const Found& found) {
  const Labels names = zoning::numbered("zone", found.zones.count());
  io::Tables tables = box_tables(names, found.zones);
  io::LabelledTable& figures =
      tables.emplace_back("figures", Labels{"name", "support", "coverage", "score", "held-out support",
                                            "held-out coverage", "held-out score"});
  for (const Zone& zone : found.zones) {
    List<io::TableCell> row{names[figures.rows()], zone.in_sample.support, zone.in_sample.coverage,
                            zone.in_sample.mean};
    if (zone.held_out)
      row.insert(row.end(), {zone.held_out->support, zone.held_out->coverage, zone.held_out->mean});
    figures.add(row);
  }
  tables.push_back(names.empty() ? io::LabelledTable{"zones", {"name"}}
                                 : table_to_rank("zones", table_of(found)));
  return tables;
}

}  // namespace rankwise::detail

namespace rankwise::io {

RANKWISE_INLINE Tables tables_of(const Zones& found) { return detail::zone_tables(found); }

RANKWISE_INLINE Tables tables_of(const AspiredZones& found) { return detail::zone_tables(found); }

RANKWISE_INLINE Tables tables_of(const ZoneTree& tree) {
  const Labels names = detail::zoning::numbered("leaf", tree.leaves.count());
  Tables tables = detail::box_tables(names, tree.leaves);
  tables.emplace_back("counts", "name", names, tree.classes,
                      [&tree](Index k, Index c) { return tree.leaves[k].in_sample.counts[c]; });
  tables.emplace_back("held_out_counts", "name", names, tree.classes,
                      [&tree](Index k, Index c) { return tree.leaves[k].held_out.counts[c]; });
  return tables;
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const Zones& found) {
  write_csv(folder, tables_of(found));
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const AspiredZones& found) {
  write_csv(folder, tables_of(found));
}

RANKWISE_INLINE void write_csv(const std::filesystem::path& folder, const ZoneTree& tree) {
  write_csv(folder, tables_of(tree));
}

}  // namespace rankwise::io
