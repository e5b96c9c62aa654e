#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"
#include "rankwise/detail/io/write/srmp_sentences.hpp"
#include "rankwise/io/report_srmp.hpp"

namespace rankwise::detail::report {

inline void add_srmp_model(io::HtmlPage& page, const srmp::Model& model) {
  page.heading("The rules");
  page.list(rules_of(model));
  io::RowChart chart{"Points for reaching a profile on this criterion", {}, {}, true};
  for (const Index j : shown_of(indices(model.criteria().count()))) {
    chart.rows.push_back(
        bar(model.criteria()[j].name, static_cast<double>(model.weights()[j]), concat(model.weights()[j])));
  }
  page.figure(chart);
  page.note_rest(chart.rows.count(), model.criteria().count(), "criteria");
}

/// A stacked bar for each rule: the points of the criteria on which an alternative reaches the profile.
inline void add_srmp_scores(io::HtmlPage& page, const srmp::Analysis& analysis) {
  constexpr Index most_rules = 4;
  constexpr Index most_colours = 8;
  const srmp::Model& model = analysis.fit.model;
  const RowMatrix values = model.aligned(analysis.table);
  const Index criteria = model.criteria().count();
  const Index steps = std::min(model.order().count(), most_rules);
  Labels series;
  for (const Criterion& criterion : model.criteria()) series.push_back(criterion.name);
  page.heading("Scores under each rule",
               "The first rule ranks the alternatives, and each later one only breaks ties.");
  for (Index step = 0; step < steps; ++step) {
    io::RowChart chart{"Points", {}, {}, true};
    for (const Index a : shown_of(analysis.ranking.order())) {
      io::ChartRow& row = chart.rows.emplace_back(io::ChartRow{analysis.ranking.alternatives[a]});
      double sum = 0;
      for (Index j = 0; j < criteria; ++j) {
        if (!model.reaches(values(a, j), j, step)) continue;
        const double before = std::exchange(sum, sum + static_cast<double>(model.weights()[j]));
        if (criteria <= most_colours) row.spans.push_back({before, sum, io::series_colour(j), series[j]});
      }
      if (criteria > most_colours && sum > 0) row.spans.push_back({0, sum});
      row.note = io::fixed(sum, 0);
    }
    page.subheading(concat("Rule ", step + 1));
    if (criteria <= most_colours) page.legend(series);
    page.figure(chart);
    page.note_rest(chart.rows.count(), analysis.table.rows(), "alternatives");
  }
  page.note_rest(steps, model.order().count(), "rules");
}

inline std::string srmp_certainty(const srmp::Analysis& analysis) {
  if (!analysis.robust) return "This is one model. Others may fit as well and rank differently.";
  const srmp::Robust& robust = *analysis.robust;
  List<Index> winners = analysis.ranking.order();
  const Index leader = winners[0];
  std::erase_if(winners, [&](Index a) { return robust.necessary.count_in_row(a) < analysis.table.rows(); });
  const Labels& names = analysis.ranking.alternatives;
  if (!winners.empty())
    return concat("No model that fits puts anything above ", in_words(io::names_of(names, winners)), '.');
  return concat("No alternative is shown to be first in every model that fits. Of ", robust.pool,
                " such models, ", io::percent(robust.rank_votes(leader, 0)), " put ", names[leader],
                " first. That is a share of votes, not a probability.");
}

}  // namespace rankwise::detail::report

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const srmp::Analysis& analysis) {
  using namespace detail::report;
  const srmp::Fit& fit = analysis.fit;
  const List<Index> order = analysis.ranking.order();
  HtmlPage page{"Ranking by reference profiles (SRMP)"};
  Labels sentences{detail::srmp_summary(analysis), srmp_certainty(analysis)};
  for (const std::string& note : detail::srmp_uncertainty_notes(analysis)) sentences.push_back(note);
  note_stop(sentences, fit.stopped, "The search", "this is the best model so far");
  page.verdict(first_place(analysis.ranking) + " under these rules.", sentences);
  if (!fit.broken.empty()) {
    page.heading("Statements that it does not restore");
    page.list(quoted_statements(analysis.statements, fit.broken));
  }
  if (!fit.conflict.empty()) {
    page.heading("The conflict", fit.conflict_minimal
                                     ? "No such model meets all of these."
                                     : "No such model meets all of these. Fewer may conflict too.");
    page.list(quoted_statements(analysis.statements, fit.conflict));
  }
  add_ranking(page, analysis.ranking);
  add_srmp_model(page, fit.model);
  add_srmp_scores(page, analysis);
  if (const auto& robust = analysis.robust) {
    add_hasse_diagram(page, robust->necessary, order,
                      robust->undecided > 0 ? "A limit left some checks open, so more may be sure." : "");
    page.heading("Votes for each rank", detail::concat("In percent of ", robust->pool,
                                                       " models that fit. They are not probabilities."));
    add_rank_map(page, robust->rank_votes, order);
  }
  if (analysis.explanation) {
    page.heading("One comparison explained");
    page.list(analysis.explanation->sentences);
  }
  add_inputs(page, analysis.table, analysis.statements, order);
  page.paragraph("Seed ", analysis.seed, '.');
  return page.str();
}

}  // namespace rankwise::io
