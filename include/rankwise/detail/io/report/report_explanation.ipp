#pragma once

#include <string>

#include "rankwise/additive/explain.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_values.hpp"
#include "rankwise/detail/io/report/report_verdict.hpp"
#include "rankwise/detail/io/write/explanation_wording.hpp"
#include "rankwise/io/report_explanation.hpp"
#include "rankwise/io/smaa_output.hpp"

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const Explanation& why) {
  using namespace detail::report;
  const std::string& a = why.table.alternatives()[why.a];
  const std::string& b = why.table.alternatives()[why.b];
  HtmlPage page{concat(a, " against ", b)};
  Labels sentences;
  if (std::string note = detail::uncertain_cells_note(why.table); !note.empty())
    sentences.push_back(std::move(note));
  for (std::string& sentence : detail::on_average_sentences(why)) sentences.push_back(std::move(sentence));
  if (why.odds.samples > 0) {
    sentences.push_back(detail::pair_odds_clause(why) + '.');
    sentences.push_back(odds_basis(why.odds));
  }
  note_stop(sentences, why.stopped, "The run", "the figures may be rough or missing");
  page.verdict(why.necessary && why.reverse_reason ? concat(a, " and ", b, " are surely equally good.")
               : why.necessary                     ? concat(a, " is surely at least as good as ", b, '.')
               : why.reverse_reason
                   ? concat(b, " is surely at least as good as ", a, '.')
                   : concat("The statements leave it open whether ", a, " or ", b, " is better."),
               sentences);
  const auto give_reason = [&](const std::string& better, const StatementSet& reason) {
    page.heading(concat("Why ", better, " cannot be worse"), reason.quoted.empty()
                                                                 ? "It is no worse on any criterion."
                                                                 : "It follows from these statements.");
    if (!reason.quoted.empty()) page.list(reason.quoted);
  };
  if (why.necessary) give_reason(a, why.reason);
  if (why.reverse_reason) give_reason(b, *why.reverse_reason);

  RowChart chart{"Difference in value"};
  LabelledTable rows{"", {"Criterion", a, b, why.necessary ? "" : "Enough on its own"}};
  for (const Index j : shown_of(detail::indices(why.gaps.count()))) {
    const CriterionGap& gap = why.gaps[j];
    const Criterion& criterion = why.table.criteria()[j];
    chart.rows.push_back({criterion.name,
                          {{gap.range.low, gap.range.high, pale_colour}},
                          range_text(gap.range),
                          gap.mean.value_or(gap.representative)});
    rows.add({criterion.name, cell_text(why.table, why.a, j), cell_text(why.table, why.b, j),
              concat(detail::enough_text(why, j), gap.moves_range ? " (moves the range)" : "")});
  }
  page.heading(
      concat("What each criterion adds to the lead of ", a),
      concat("A bar covers all that the statements allow", why.necessary_on_average ? ", on average" : "",
             ". The dot is the ", detail::has_mean_gaps(why) ? "mean" : "representative", " function."));
  page.figure(chart);
  page.heading("The two side by side", why.necessary ? ""
                                                     : concat("Any one value in the last column would make ",
                                                              a, " surely as good as ", b, '.'));
  page.table(rows);
  page.note_rest(chart.rows.count(), why.gaps.count(), "criteria");
  add_scales(page, why.model, why.table, scales_of(why.table));
  if (why.odds.samples > 0) page.paragraph("Probabilities: ", sampling_note(why.odds), '.');
  return page.str();
}

}  // namespace rankwise::io
