#pragma once

#include <algorithm>
#include <cmath>
#include <ostream>
#include <string>

#include "rankwise/io/pareto_output.hpp"
#include "rankwise/io/records_reader.hpp"
#include "rankwise/zones/aspirations.hpp"
#include "rankwise/zones/tree.hpp"

namespace rankwise {
namespace detail::zones_text {

inline std::string share_text(double share) { return std::isnan(share) ? "-" : io::percent(share); }

inline std::string figures_text(const ZoneFigures& figures) {
  if (figures.records == 0) return "no records";
  const std::string size =
      concat(io::counted(figures.records, "record"), " (", io::percent(figures.support), ")");
  if (!figures.coverage) return concat("score ", io::brief(figures.mean), ", ", size);
  return concat("coverage ", share_text(*figures.coverage), ", density ", io::percent(figures.mean), ", ",
                size);
}

inline void write_zone(std::ostream& out, std::string_view title, const Zone& zone) {
  line(out, title, ": ", rule_of(zone.limits));
  line(out, "  in sample: ", figures_text(zone.in_sample));
  if (zone.held_out) {
    line(out, "  held out:  ", figures_text(*zone.held_out),
         zone.holds_up ? "" : "; NOT shown to be better than chance");
  }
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

}  // namespace detail::zones_text

namespace io {

inline void write_text(std::ostream& out, const Zones& found) {
  using namespace detail::zones_text;
  const ZoneFigures& all = found.overall;
  if (found.is_share) {
    line(out, "Good (", found.score, "): ", percent(all.mean), " of ", counted(all.records, "record"), ".");
  } else {
    line(out, "Score: ", found.score, ", ", brief(all.mean), " over all ", counted(all.records, "record"),
         "; ", found.direction == Direction::maximize ? "higher" : "lower", " is better.");
  }
  if (found.zones.empty()) {
    line(out, "No zone of ", found.min_records, " or more records was found that is better than the whole.");
  } else if (found.held_out_records > 0 && std::ranges::none_of(found.zones, &Zone::holds_up)) {
    line(out, "No zone holds up on held-out records: those below may be luck.");
  }
  for (Index z = 0; z < found.zones.count(); ++z) {
    const Zone& zone = found.zones[z];
    if (z == 0 && zone.region > 0) line(out, "\nDistinct regions");
    if (zone.region == 0 && (z == 0 || found.zones[z - 1].region > 0))
      line(out, "\nThe trade-off, from wide to narrow");
    write_zone(out,
               detail::concat("Zone ", z + 1, !found.is_share && found.best() == z ? " (best score)" : ""),
               zone);
  }
  line(out, "\n",
       found.held_out_records == 0 ? "No records were held out, so the figures flatter the zones"
                                   : detail::concat("Held out: the same search, judged on ",
                                                    found.held_out_records, " records that it did not see"),
       " (seed ", found.seed, ").");
  note_stop(out, found.stopped);
}

inline void write_text(std::ostream& out, const AspiredZones& found) {
  using namespace detail::zones_text;
  const AspirationCheck& check = found.check;
  TextTable levels{{"level", "records that meet it", "best value"}, "l"};
  for (Index k = 0; k < found.aspirations.count(); ++k) {
    levels.add({found.aspirations[k].text(), detail::concat(check.meeting[k]), brief(check.best[k], 6)});
  }
  line(out, check.can_be_met ? "The levels can be met: " : "The levels cannot be met: ", check.meeting_all,
       " of the records meet them all",
       check.needed > 1 ? detail::concat(", and ", check.needed, " must") : "", ".");
  out << levels;
  if (!check.relax_one.empty()) line(out, "Relax ", changes_text(found, check.relax_one, ", or "), ".");
  if (check.relax_together.count() > 1 || (check.relax_one.empty() && !check.can_be_met)) {
    line(out, check.relax_one.empty() ? "Relax " : "Or relax ",
         changes_text(found, check.relax_together, " and "), ".");
  }
  const auto write = [&](const std::string& title, const AspiredZone& zone) {
    write_zone(out, title, zone);
    Labels means;
    for (Index k = 0; k < zone.means.count(); ++k)
      means.push_back(found.aspirations[k].column + ' ' + brief(zone.means[k], 5));
    line(out, "  means:     ", detail::join(means, ", "));
    if (!zone.shortfalls.empty())
      line(out, "  To accept it, relax ", changes_text(found, zone.shortfalls, " and "), ".");
  };
  line(out, !found.zones.empty() ? "\nZones whose means meet every level (a good record meets them all)"
            : found.nearest && found.nearest->shortfalls.empty()
                ? "\nA zone meets them on average, though few of its records or none do."
                : "\nNo zone was found whose means meet every level.");
  for (Index z = 0; z < found.zones.count(); ++z) write(detail::concat("Zone ", z + 1), found.zones[z]);
  if (found.nearest)
    write("Nearest zone (scored by the largest shortfall, in standard deviations)", *found.nearest);
  line(out, "\nSeed ", found.seed, ".");
  note_stop(out, found.stopped);
}

inline void write_text(std::ostream& out, const ZoneTree& tree) {
  using namespace detail::zones_text;
  const auto counts_text = [&](const ClassCounts& counts) {
    Labels parts{counted(counts.records(), "record")};
    for (Index c = 0; c < tree.classes.count(); ++c) {
      if (counts.counts[c] > 0) parts.push_back(tree.classes[c] + ": " + percent(counts.probability(c)));
    }
    return detail::join(parts, ", ");
  };
  line(out, "Tree for ", tree.target, ", grown on ", counts_text(tree.in_sample), "\n");
  for (Index k = 0; k < tree.leaves.count(); ++k) {
    const ZoneLeaf& leaf = tree.leaves[k];
    line(out, "Leaf ", k + 1, ": ", rule_of(leaf.limits), " -> ", tree.classes[leaf.in_sample.likeliest()]);
    line(out, "  in sample: ", counts_text(leaf.in_sample));
    if (tree.held_out_accuracy) line(out, "  held out:  ", counts_text(leaf.held_out));
  }
  line(out, "\nAccuracy: ", percent(tree.accuracy), " in sample",
       tree.held_out_accuracy ? ", " + percent(*tree.held_out_accuracy) + " held out" : "",
       "; always guessing one class gives ", percent(tree.in_sample.probability(tree.in_sample.likeliest())),
       " (seed ", tree.seed, ").");
  note_stop(out, tree.stopped);
}

/// What was understood of a file, to close readable output.
inline void write_text(std::ostream& out, const RecordsFile& file) {
  using detail::zones_text::line;
  Labels columns;
  for (const RecordColumn& column : file.records.columns()) {
    columns.push_back(column.is_categorical()
                          ? column.name + " (" + counted(column.levels.count(), "level") + ")"
                          : column.name);
  }
  line(out, "Read ", counted(file.records.count(), "record"), " from ", file.source, " (",
       describe(file.layout), ").\nColumns: ", listed(columns, 30), ".");
  if (!file.row_names.empty()) line(out, "Left out, as names of the rows: ", listed(file.row_names), ".");
}

}  // namespace io
}  // namespace rankwise
