#pragma once

#include <cmath>
#include <string>

#include "rankwise/io/wording.hpp"
#include "rankwise/zones/aspirations_result.hpp"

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

/// A sentence for each column that was left out because it decides the target.
inline Labels left_out_sentences(const List<DecidingColumn>& columns) {
  Labels sentences;
  for (const auto& [name, good_where] : columns) {
    sentences.push_back(
        concat("Left out: ", name, " alone decides the target",
               good_where.empty() ? "" : concat(" (good where ", rule_of(good_where), ')'),
               ", so it is taken for another outcome. If it is an input, name it in --inputs."));
  }
  return sentences;
}

}  // namespace rankwise::detail::zones_text
