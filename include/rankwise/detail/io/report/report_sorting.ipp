#pragma once

#include <string>

#include "rankwise/additive/criterion_range.hpp"
#include "rankwise/detail/config.hpp"
#include "rankwise/detail/io/report/report_assumptions.hpp"
#include "rankwise/detail/io/report/report_values.hpp"
#include "rankwise/detail/io/write/sorting_sections.hpp"
#include "rankwise/io/sorting_output.hpp"

namespace rankwise::detail::sorting_sections {

inline void add_odds_chart(io::HtmlPage& page, const Labels& classes, const ClassOdds& odds,
                           const List<Index>& order) {
  io::RowChart chart{"Probability", {0, 1}};
  for (const Index a : io::TextOptions{io::HtmlPage::rows_shown(order.count())}.first_of(order)) {
    const Index likely = odds.assigned[a];
    io::ChartRow& row = chart.rows.emplace_back(io::ChartRow{
        odds.alternatives[a], {}, concat(classes[likely], " ", io::percent(odds.probabilities(a, likely)))});
    double from = 0;
    for (Index h = 0; h < classes.count(); ++h) {
      const double probability = odds.probabilities(a, h);
      if (probability > 0)
        row.spans.push_back({from, from + probability, io::series_colour(h),
                             concat(classes[h], ": ", io::percent(probability))});
      from += probability;
    }
  }
  page.heading("The odds of each class", "Each bar is split among the classes, from the worst on the left.");
  page.legend(classes);
  page.figure(chart);
  page.note_rest(chart.rows.count(), order.count(), "rows");
}

}  // namespace rankwise::detail::sorting_sections

namespace rankwise::io {

RANKWISE_INLINE std::string html_report(const Sorting& sorting) {
  namespace parts = detail::sorting_sections;
  HtmlPage page{"Sorting into classes"};
  page.verdict(parts::headline(sorting), parts::how_sure(sorting));
  detail::report::add_assumptions(page, sorting.statements, "");
  page.contents();
  const List<Index> order =
      sorting.odds ? parts::best_first(*sorting.odds) : detail::indices(sorting.table.rows());
  if (sorting.odds) parts::add_odds_chart(page, sorting.classes, *sorting.odds, order);
  for (const detail::Section& section : parts::all_of(sorting)) {
    if (section.is_silent()) continue;
    page.heading(section.title);
    for (const std::string& sentence : section.sentences) page.paragraph(sentence);
    for (const LabelledTable& table : section.for_people) page.table(table);
  }
  detail::report::add_scales(page, sorting.model, sorting.table, scales_of(sorting.table));
  detail::report::add_inputs(page, sorting.table, sorting.statements, order);
  return page.str();
}

}  // namespace rankwise::io
