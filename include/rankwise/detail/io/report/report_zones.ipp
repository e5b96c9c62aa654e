#pragma once

#include <algorithm>
#include <string>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"
#include "rankwise/detail/io/write/zones_text.hpp"
#include "rankwise/io/report_zones.hpp"

namespace rankwise::detail::report {

/// A zone's figures, and its limits within each input's observed range if `search` knows those.
inline void add_zone(io::HtmlPage& page, std::string_view title, const Zone& zone, const Zones* search) {
  page.subheading(concat(title, ": ", rule_of(zone.limits)));
  page.paragraph("In sample: ", zones_text::figures_text(zone.in_sample), '.',
                 zone.held_out ? concat(" Held out: ", zones_text::figures_text(*zone.held_out),
                                        zone.holds_up ? "." : "; not shown to be better than chance.")
                               : "");
  io::RowChart chart{"Percent of the observed range", {0, 100}};
  for (const ZoneLimit& limit : zone.limits) {
    if (search == nullptr || !limit.levels.empty()) continue;
    const Interval seen =
        search->input_ranges[std::ranges::find(search->inputs, limit.input) - search->inputs.begin()];
    const auto place = [&](double value) {
      return 100 * std::clamp((value - seen.low) / (seen.high - seen.low), 0.0, 1.0);
    };
    chart.rows.push_back({concat(limit.input, " (", io::brief(seen.low), " to ", io::brief(seen.high), ')'),
                          {{place(limit.low), place(limit.high)}}});
  }
  page.figure(chart);
}

inline void add_zone_scores(io::HtmlPage& page, const Zones& found, Index shown) {
  page.heading(
      "The zones compared",
      concat(found.is_share ? "Density is the share of a zone's records that are good. Coverage is the share "
                              "of all good records that it holds."
             : found.direction == Direction::maximize ? "Higher is better."
                                                      : "Lower is better.",
             found.held_out_records > 0 ? " A bar is in sample, and a dot on held-out records." : ""));
  const double unit = found.is_share ? 100 : 1;
  io::RowChart chart{found.is_share ? "Density, in percent" : found.score,
                     {0, found.is_share ? 100.0 : 0.0},
                     {bar("All records", unit * found.overall.mean, "", "#bbb")}};
  for (Index z = 0; z < shown; ++z) {
    const Zone& zone = found.zones[z];
    chart.rows.push_back(bar(concat("Zone ", z + 1), unit * zone.in_sample.mean,
                             zone.in_sample.coverage ? "coverage " + io::percent(*zone.in_sample.coverage)
                                                     : io::counted(zone.in_sample.records, "record")));
    if (zone.held_out && zone.held_out->records > 0) chart.rows.back().dot = unit * zone.held_out->mean;
  }
  page.figure(chart);
}

inline std::string held_out_sentence(const Zone& zone) {
  return !zone.held_out  ? "It was not judged on held-out records, so its figures flatter it."
         : zone.holds_up ? concat("The same search holds up on records that it did not see: ",
                                  zones_text::figures_text(*zone.held_out), '.')
                         : "On records that the search did not see, it is not shown to be better than "
                           "chance. It may be luck.";
}

}  // namespace rankwise::detail::report

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const Zones& found) {
  using namespace detail::report;
  using detail::concat;
  HtmlPage page{concat("Zones for ", found.score)};
  Labels sentences{concat("Over all ", counted(found.overall.records, "record"),
                          found.is_share ? concat(", ", percent(found.overall.mean), " are good.")
                                         : concat(", the score is ", brief(found.overall.mean), '.'))};
  std::string headline =
      concat("No zone of ", found.min_records, " or more records was found that is better than the whole.");
  if (!found.zones.empty()) {
    const Zone& first = found.zones[0];
    headline = concat(first.holds_up ? "Work where " : "An unconfirmed zone: ", rule_of(first.limits), '.');
    sentences[0] +=
        concat(" In this zone", found.is_share ? concat(", ", percent(first.in_sample.mean), " are.")
                                               : concat(" it is ", brief(first.in_sample.mean), '.'));
    sentences.push_back(held_out_sentence(first));
  }
  for (const std::string& sentence : detail::zones_text::left_out_sentences(found.left_out))
    sentences.push_back(sentence);
  note_stop(sentences, found.stopped, "The search", "better zones may exist");
  page.verdict(headline, sentences);
  const Index shown = std::min(found.zones.count(), most_across);
  if (shown > 0) add_zone_scores(page, found, shown);
  for (Index z = 0; z < shown; ++z) {
    const bool is_region = found.zones[z].region > 0;
    if (z == 0 || is_region != (found.zones[z - 1].region > 0))
      page.heading(is_region ? "Distinct regions" : "The trade-off, from wide to narrow");
    add_zone(page, concat("Zone ", z + 1), found.zones[z], &found);
  }
  page.note_rest(shown, found.zones.count(), "zones");
  page.heading("Method");
  page.paragraph("Inputs: ", listed(found.inputs, 30), ". A zone holds at least ",
                 counted(found.min_records, "record"),
                 ". Held out: ", counted(found.held_out_records, "record"), ". Seed ", found.seed, '.');
  return page.str();
}

RANKWISE_INLINE std::string html_report(const AspiredZones& found) {
  using namespace detail::report;
  using detail::concat;
  using detail::zones_text::changes_text;
  const AspirationCheck& check = found.check;
  HtmlPage page{"Zones that meet aspiration levels"};
  Labels sentences{concat("Records that meet every level: ", check.meeting_all, '.')};
  if (!found.zones.empty()) sentences.push_back(held_out_sentence(found.zones[0]));
  if (!check.relax_one.empty()) {
    sentences.push_back(concat("Relax ", changes_text(found, check.relax_one, ", or "), '.'));
  } else if (!check.relax_together.empty()) {
    sentences.push_back(concat("Relax ", changes_text(found, check.relax_together, " and "), '.'));
  }
  for (const std::string& sentence : detail::zones_text::left_out_sentences(found.left_out))
    sentences.push_back(sentence);
  note_stop(sentences, found.stopped, "The search", "better zones may exist");
  page.verdict(!found.zones.empty()
                   ? concat("The levels are met on average where ", rule_of(found.zones[0].limits), '.')
               : !check.can_be_met ? "Too few records meet all the levels."
                                   : "Some records meet the levels, but no zone of them was found.",
               sentences);
  page.heading("The levels");
  RowChart levels{"Records that meet it", {}, {}, true};
  for (Index k = 0; k < found.aspirations.count(); ++k)
    levels.rows.push_back(
        bar(found.aspirations[k].text(), static_cast<double>(check.meeting[k]), concat(check.meeting[k])));
  page.figure(levels);
  const auto add = [&](const std::string& title, const AspiredZone& zone) {
    add_zone(page, title, zone, found.search ? &*found.search : nullptr);
    page.paragraph("Means: ", detail::zones_text::means_text(found, zone),
                   zone.shortfalls.empty() ? "."
                                           : concat(". To accept it, relax ",
                                                    changes_text(found, zone.shortfalls, " and "), '.'));
  };
  if (!found.zones.empty() || found.nearest) page.heading("Zones");
  for (const Index z : first_of(detail::indices(found.zones.count()), most_across))
    add(concat("Zone ", z + 1), found.zones[z]);
  page.note_rest(most_across, found.zones.count(), "zones");
  if (found.nearest)
    add("Nearest zone (scored by the largest shortfall, in standard deviations)", *found.nearest);
  page.paragraph("Seed ", found.seed, '.');
  return page.str();
}

RANKWISE_INLINE std::string html_report(const ZoneTree& tree) {
  using namespace detail::report;
  using detail::concat;
  HtmlPage page{concat("A tree for ", tree.target)};
  Labels sentences{concat("Always guessing one class gives ",
                          percent(tree.in_sample.probability(tree.in_sample.likeliest())), ". Seed ",
                          tree.seed, '.')};
  if (!tree.held_out_accuracy)
    sentences.emplace_back("No records were held out, so the figure flatters the tree.");
  for (const std::string& sentence : detail::zones_text::left_out_sentences(tree.left_out))
    sentences.push_back(sentence);
  note_stop(sentences, tree.stopped, "The growth", "the tree may be too small");
  page.verdict(
      concat("A tree of ", counted(tree.leaves.count(), "leaf", "leaves"), " gives the right class for ",
             percent(tree.held_out_accuracy.value_or(tree.accuracy)),
             tree.held_out_accuracy ? " of the records that it did not see." : " of its own records."),
      sentences);
  RowChart chart{"Percent of the leaf's records, in sample", {0, 100}};
  LabelledTable rules{"", {"Leaf", "Where", "Class"}};
  rules.align("rll");
  const bool has_colours = tree.classes.count() <= 8;  // Otherwise only a leaf's own class is drawn.
  for (const Index k : shown_of(detail::indices(tree.leaves.count()))) {
    const ClassCounts& counts = tree.leaves[k].in_sample;
    rules.add({k + 1, rule_of(tree.leaves[k].limits), tree.classes[counts.likeliest()]});
    ChartRow& row =
        chart.rows.emplace_back(ChartRow{concat("Leaf ", k + 1), {}, counted(counts.records(), "record")});
    for (Index c = 0; c < tree.classes.count(); ++c) {
      const double from = row.spans.empty() ? 0 : row.spans.back().to;
      if (counts.counts[c] > 0 && (has_colours || c == counts.likeliest()))
        row.spans.push_back(
            {from, from + 100 * counts.probability(c), series_colour(has_colours ? c : 0), tree.classes[c]});
    }
  }
  page.heading("Leaves");
  page.legend(has_colours ? tree.classes : Labels{"the leaf's own class"});
  page.figure(chart);
  page.table(rules);
  page.note_rest(chart.rows.count(), tree.leaves.count(), "leaves");
  return page.str();
}

}  // namespace rankwise::io
