#pragma once

#include <cmath>
#include <string>

#include "rankwise/detail/io/write/wording.hpp"
#include "rankwise/zones/aspirations.hpp"

namespace rankwise::detail::zones_text {

inline std::string share_text(double share) { return std::isnan(share) ? "-" : io::percent(share); }

inline std::string figures_text(const ZoneFigures& figures) {
  if (figures.records == 0) return "no records";
  const std::string size =
      concat(io::counted(figures.records, "record"), " (", io::percent(figures.support), ")");
  if (!figures.coverage) return concat("score ", io::brief(figures.mean), ", ", size);
  return concat("coverage ", share_text(*figures.coverage), ", density ", io::percent(figures.mean), ", ",
                size);
}

inline std::string changes_text(const AspiredZones& found, const List<AspirationRelaxation>& changes,
                                std::string_view between) {
  Labels parts;
  for (const AspirationRelaxation& change : changes) {
    // The level is exact, since a rounded one might still fail.
    parts.push_back(concat(found.aspirations[change.aspiration].column, " by ", io::brief(change.by), " (to ",
                           change.level, ")"));
  }
  return join(parts, between);
}

inline std::string means_text(const AspiredZones& found, const AspiredZone& zone) {
  Labels means;
  for (Index k = 0; k < zone.means.count(); ++k)
    means.push_back(concat(found.aspirations[k].column, ' ', io::brief(zone.means[k], 5)));
  return join(means, ", ");
}

}  // namespace rankwise::detail::zones_text
