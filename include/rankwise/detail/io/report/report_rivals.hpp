#pragma once

#include <algorithm>
#include <string>

#include "rankwise/additive/analysis_result.hpp"
#include "rankwise/detail/core/ranking.hpp"
#include "rankwise/detail/io/report/report_sections.hpp"

// Why each alternative is behind the leader, and which weights would change the leader.
namespace rankwise::detail::report {

/// The criteria on which `behind` loses most to `ahead`, with what each costs it.
inline std::string costliest_criteria(const Table& table, const Valuation& scores, Index ahead,
                                      Index behind) {
  constexpr Index most_named = 3;
  const Vector losses = (scores.contributions.row(ahead) - scores.contributions.row(behind)).transpose();
  Labels named;
  for (const Index j : first_of(descending_order(losses), most_named)) {
    if (losses[j] > rounding_tolerance)
      named.push_back(concat(table.criterion_names()[j], " (", io::fixed(losses[j]), ')'));
  }
  return named.empty() ? "none" : join(named, ", ");
}

inline void add_rivals(io::HtmlPage& page, const Analysis& analysis, const List<Index>& order) {
  if (!analysis.scores || order.count() < 2) return;
  const Names& names = analysis.table.alternatives();
  const Valuation& scores = *analysis.scores;
  const Index leader = analysis.verdict ? names.index_of(analysis.verdict->leader) : order[0];
  const bool has_odds = !analysis.is_score_sheet && analysis.smaa && analysis.smaa->samples > 0 &&
                        analysis.smaa->pairwise_winning.alternatives == names.labels() &&
                        analysis.smaa->pairwise_winning.probabilities.size() > 0;
  List<Index> rivals = order;
  std::erase(rivals, leader);
  page.heading(concat("Each against ", names[leader]),
               "By their scores. The command explain also says what would have been enough.");
  Labels header{"Alternative", "Loses most on", "Behind by"};
  if (has_odds) header.emplace_back("Chance of beating it");
  const auto cell = [&](Index row, Index column) -> io::TableCell {
    const Index a = rivals[row];
    if (column == 0) return names[a];
    if (column == 1) return costliest_criteria(analysis.table, scores, leader, a);
    if (column == 2) return scores.values[leader] - scores.values[a];
    return io::percent(analysis.smaa->pairwise_winning(a, leader));
  };
  page.table(io::LabelledTable{"", header, rivals.count(), cell}.align("ll"), "alternatives");
}

/// A chart for each weight that can change the leader, with a line for each alternative that leads somewhere.
inline void add_what_if_charts(io::HtmlPage& page, const Sensitivity& found) {
  constexpr Index most_charts = 12;
  constexpr double chart_height = 240;
  List<Index> decisive = indices(found.sweeps.count());
  std::erase_if(decisive, [&](Index k) { return !found.sweeps[k].below && !found.sweeps[k].above; });
  const List<Index> shown = first_of(decisive, most_charts);
  for (const Index k : shown) {
    const WeightSweep& sweep = found.sweeps[k];
    io::LineChart chart{
        .x = {concat("Weight of ", sweep.name), 0, 1}, .y = {"Value"}, .height = chart_height};
    Labels leads;
    for (const auto& [a, from, to] : found.leaders_along(sweep)) {
      const std::string& name = found.alternatives[a];
      leads.push_back(concat(name, " from ", io::fixed(from, 2), " to ", io::fixed(to, 2)));
      chart.series.push_back(
          {name, {{0, sweep.at_zero[a]}, {sweep.weight, found.values[a]}, {1, sweep.at_one[a]}}});
    }
    page.subheading(concat("What if ", sweep.name, " mattered more, or less?"));
    page.paragraph("Its weight is now ", io::fixed(sweep.weight, 2), ". First: ", join(leads, "; "), '.');
    page.figure(chart);
  }
  page.note_rest(shown.count(), decisive.count(), "weights that can change the leader");
}

}  // namespace rankwise::detail::report
