#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "rankwise/additive/explain_result.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_values.hpp"
#include "rankwise/detail/io/report/report_verdict.hpp"
#include "rankwise/detail/io/write/excluded_section.hpp"
#include "rankwise/detail/io/write/explanation_sections.hpp"
#include "rankwise/io/report_explanation.hpp"
#include "rankwise/io/smaa_output.hpp"

namespace rankwise::detail::report {

inline Labels pair_verdict_sentences(const Explanation& why) {
  Labels sentences;
  if (shows_odds(why)) sentences.push_back(pair_odds_clause(why) + '.');
  for (std::string& sentence : pair_sentences(why)) sentences.push_back(std::move(sentence));
  if (std::string note = uncertain_cells_note(why.table); !note.empty()) sentences.push_back(std::move(note));
  if (shows_odds(why)) sentences.push_back(odds_basis(why.odds));
  note_stop(sentences, why.stopped, "The run", "the figures may be rough or missing");
  return sentences;
}

inline void add_reason(io::HtmlPage& page, const Explanation& why, Index better, const StatementSet& reason) {
  if (why.is_score_sheet) return;
  page.heading(concat("Why ", why.table.alternatives()[better], " cannot be worse"),
               reason.quoted.empty()
                   ? concat("No statement is needed: ", reason_without_statements(why, better), '.')
                   : "It follows from these statements.");
  if (!reason.quoted.empty()) page.list(reason.quoted);
}

inline void add_pair_section(io::HtmlPage& page, const Section& section) {
  if (section.is_silent()) return;
  page.heading(section.title, join(section.sentences, " "));
  for (const io::LabelledTable& table : section.for_people) page.table(table);
}

inline void add_gaps_chart(io::HtmlPage& page, const Explanation& why) {
  const Vector gaps = shown_gaps(why);
  io::RowChart chart{concat(name_of_a(why), " less ", name_of_b(why))};
  for (const Index j : shown_of(descending_order(-gaps))) {
    const std::string& name = why.table.criterion_names()[j];
    const Interval range = why.gaps[j].range;
    if (why.is_score_sheet) {
      chart.rows.push_back({name,
                            {{std::min(0.0, gaps[j]), std::max(0.0, gaps[j]), io::series_colour(0)}},
                            io::fixed(gaps[j])});
    } else {
      chart.rows.push_back({name, {{range.low, range.high, io::pale_colour}}, range_text(range), gaps[j]});
    }
  }
  if (!why.is_score_sheet)
    page.paragraph("A bar covers all that a difference can be. The dot is the ",
                   why.scores ? "mean" : "representative", " function.");
  page.figure(chart);
  page.note_rest(chart.rows.count(), why.gaps.count(), "criteria");
}

}  // namespace rankwise::detail::report

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const Explanation& why) {
  using namespace detail::report;
  HtmlPage page{concat(detail::name_of_a(why), " against ", detail::name_of_b(why))};
  page.verdict(detail::pair_headline(why), pair_verdict_sentences(why));
  if (why.necessary) add_reason(page, why, why.a, why.reason);
  if (why.reverse_reason) add_reason(page, why, why.b, *why.reverse_reason);
  add_pair_section(page, detail::group_gaps_section(why));
  add_pair_section(page, detail::criterion_gaps_section(why));
  add_gaps_chart(page, why);
  add_pair_section(page, detail::improvements_section(why));
  add_pair_section(page, detail::excluded_section(why.table));
  add_scales(page, why.model, why.table, scales_of(why.table));
  if (detail::shows_odds(why)) page.paragraph("Probabilities: ", sampling_note(why.odds), '.');
  return page.str();
}

}  // namespace rankwise::io
