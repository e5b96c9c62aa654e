#pragma once

#include <algorithm>
#include <ostream>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/write/zones_text.hpp"
#include "rankwise/io/text_table.hpp"
#include "rankwise/io/zones_text.hpp"

namespace rankwise::detail::zones_text {

inline void write_zone(std::ostream& out, std::string_view title, const Zone& zone) {
  io::write_line(out, title, ": ", rule_of(zone.limits));
  io::write_line(out, "  in sample: ", figures_text(zone.in_sample));
  if (zone.held_out) {
    io::write_line(out, "  held out:  ", figures_text(*zone.held_out),
                   zone.holds_up ? "" : "; NOT shown to be better than chance");
  }
}

}  // namespace rankwise::detail::zones_text

namespace rankwise::io {

RANKWISE_INLINE void write_text(std::ostream& out, const Zones& found) {
  using namespace detail::zones_text;
  const ZoneFigures& all = found.overall;
  if (found.is_share) {
    write_line(out, "Good (", found.score, "): ", percent(all.mean), " of ", counted(all.records, "record"),
               ".");
  } else {
    write_line(out, "Score: ", found.score, ", ", brief(all.mean), " over all ",
               counted(all.records, "record"), "; ",
               found.direction == Direction::maximize ? "higher" : "lower", " is better.");
  }
  for (const std::string& sentence : detail::zones_text::left_out_sentences(found.left_out))
    write_line(out, sentence);
  if (found.zones.empty()) {
    write_line(out, "No zone of ", found.min_records,
               " or more records was found that is better than the whole.");
  } else if (found.held_out_records > 0 && std::ranges::none_of(found.zones, &Zone::holds_up)) {
    write_line(out, "No zone holds up on held-out records: those below may be luck.");
  }
  for (Index z = 0; z < found.zones.count(); ++z) {
    const Zone& zone = found.zones[z];
    if (z == 0 && zone.region > 0) write_line(out, "\nDistinct regions");
    if (zone.region == 0 && (z == 0 || found.zones[z - 1].region > 0))
      write_line(out, "\nThe trade-off, from wide to narrow");
    write_zone(out,
               detail::concat("Zone ", z + 1, !found.is_share && found.best() == z ? " (best score)" : ""),
               zone);
  }
  write_line(out, "\n",
             found.held_out_records == 0
                 ? "No records were held out, so the figures flatter the zones"
                 : detail::concat("Held out: the same search, judged on ", found.held_out_records,
                                  " records that it did not see"),
             " (seed ", found.seed, ").");
  write_stop(out, found.stopped);
}

RANKWISE_INLINE void write_text(std::ostream& out, const AspiredZones& found) {
  using namespace detail::zones_text;
  const AspirationCheck& check = found.check;
  LabelledTable levels{"", {"level", "records that meet it", "best value"}};
  for (Index k = 0; k < found.aspirations.count(); ++k) {
    levels.add({found.aspirations[k].text(), detail::concat(check.meeting[k]), brief(check.best[k], 6)});
  }
  write_line(out,
             check.can_be_met ? "The levels can be met: " : "The levels cannot be met: ", check.meeting_all,
             " of the records meet them all",
             check.needed > 1 ? detail::concat(", and ", check.needed, " must") : "", ".");
  out << levels;
  for (const std::string& sentence : detail::zones_text::left_out_sentences(found.left_out))
    write_line(out, sentence);

  if (!check.relax_one.empty()) write_line(out, "Relax ", changes_text(found, check.relax_one, ", or "), ".");
  if (check.relax_together.count() > 1 || (check.relax_one.empty() && !check.can_be_met)) {
    write_line(out, check.relax_one.empty() ? "Relax " : "Or relax ",
               changes_text(found, check.relax_together, " and "), ".");
  }
  const auto write = [&](const std::string& title, const AspiredZone& zone) {
    write_zone(out, title, zone);
    write_line(out, "  means:     ", means_text(found, zone));
    if (!zone.shortfalls.empty())
      write_line(out, "  To accept it, relax ", changes_text(found, zone.shortfalls, " and "), ".");
  };
  write_line(out, !found.zones.empty() ? "\nZones whose means meet every level (a good record meets them all)"
                  : found.nearest && found.nearest->shortfalls.empty()
                      ? "\nA zone meets them on average, though few of its records or none do."
                      : "\nNo zone was found whose means meet every level.");
  for (Index z = 0; z < found.zones.count(); ++z) write(detail::concat("Zone ", z + 1), found.zones[z]);
  if (found.nearest)
    write("Nearest zone (scored by the largest shortfall, in standard deviations)", *found.nearest);
  write_line(out, "\nSeed ", found.seed, ".");
  write_stop(out, found.stopped);
}

RANKWISE_INLINE void write_text(std::ostream& out, const ZoneTree& tree) {
  const auto counts_text = [&](const ClassCounts& counts) {
    Labels parts{counted(counts.records(), "record")};
    for (Index c = 0; c < tree.classes.count(); ++c) {
      if (counts.counts[c] > 0) parts.push_back(tree.classes[c] + ": " + percent(counts.probability(c)));
    }
    return detail::join(parts, ", ");
  };
  for (const std::string& sentence : detail::zones_text::left_out_sentences(tree.left_out))
    write_line(out, sentence);
  write_line(out, "Tree for ", tree.target, ", grown on ", counts_text(tree.in_sample), "\n");
  for (Index k = 0; k < tree.leaves.count(); ++k) {
    const ZoneLeaf& leaf = tree.leaves[k];
    write_line(out, "Leaf ", k + 1, ": ", rule_of(leaf.limits), " -> ",
               tree.classes[leaf.in_sample.likeliest()]);
    write_line(out, "  in sample: ", counts_text(leaf.in_sample));
    if (tree.held_out_accuracy) write_line(out, "  held out:  ", counts_text(leaf.held_out));
  }
  write_line(out, "\nAccuracy: ", percent(tree.accuracy), " in sample",
             tree.held_out_accuracy ? ", " + percent(*tree.held_out_accuracy) + " held out" : "",
             "; always guessing one class gives ",
             percent(tree.in_sample.probability(tree.in_sample.likeliest())), " (seed ", tree.seed, ").");
  write_stop(out, tree.stopped);
}

RANKWISE_INLINE void write_text(std::ostream& out, const RecordsFile& file) {
  Labels columns;
  for (const RecordColumn& column : file.records.columns()) {
    columns.push_back(column.is_categorical()
                          ? column.name + " (" + counted(column.levels.count(), "level") + ")"
                          : column.name);
  }
  write_line(out, "Read ", counted(file.records.count(), "record"), " from ", file.source, " (",
             describe(file.layout), ").\nColumns: ", listed(columns, 30), ".");
  if (!file.row_names.empty())
    write_line(out, "Left out, as names of the rows: ", listed(file.row_names), ".");
}

}  // namespace rankwise::io
